# For a dark terminal, whose own text and background are kept. See tftail(5).
# After each colour comes what stands in for it where there are only eight.
palette:
  surface: '#303030 default reverse'
  ink: '#e4e4e4 default'
  grey: '#9e9e9e default'
  shade: '#626262 default dim'
  red: '#ff6b7a red'
  rose: '#ffafaf red'
  orange: '#ffaf5f yellow'
  yellow: '#ebcb7a yellow'
  green: '#8fd787 green'
  cyan: '#67d3d7 cyan'
  blue: '#7fb2ff cyan'
  slate: '#8fa5c7 cyan'
  purple: '#c9a5ff magenta'
  pink: '#ff87c7 magenta bold'

roles:
  text: plain
  strong: bold
  muted: grey
  faint: shade
  bar: ink on surface
  title: grey bold
  focus: blue bold
  key: blue bold
  cursor: ink on surface
  match: yellow reverse
  fold: slate
  error: red bold
  message: rose
  warning: yellow
  good: green bold
  running: blue bold
  frame: cyan bold
  advice: green
  meter: blue
  series1: blue
  series2: orange
  series3: green
  series4: purple
  series5: cyan
  series6: yellow
  series7: pink
  series8: ink
