# For a light terminal, whose own text and background are kept.
base: dark
light: true
palette:
  surface: '#e8e8e8 default reverse'
  ink: '#1c1c1c default'
  grey: '#606060 default'
  shade: '#9e9e9e default dim'
  red: '#b80f1e red'
  rose: '#8f1020 red'
  orange: '#9a2c00 magenta'
  yellow: '#855f00 magenta'
  green: '#0f6a1c blue'
  cyan: '#00627a blue'
  blue: '#0a5ad0 blue'
  slate: '#565f8a blue'
  purple: '#8018b8 magenta'
  pink: '#af005f red'

roles:
  series2: purple
  series4: orange
