# For a dark terminal, after Okabe and Ito's palette: trouble is orange and health is blue.
base: dark
palette:
  red: '#ff8740 yellow'
  rose: '#ffd7af yellow'
  orange: '#e69f00 yellow'
  yellow: '#f0e442 default'
  green: '#56b4e9 cyan'
  cyan: '#afd7ff cyan'
  blue: '#56b4e9 cyan'
  purple: '#d98bb8 magenta'
  teal: '#20b890 green'

roles:
  running: ink bold
  series3: ink
  series5: teal
  series7: red
  series8: grey
