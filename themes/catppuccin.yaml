# The Catppuccin Mocha palette, on its own dark background.
base: dark
palette:
  page: '#1e1e2e default'
  surface: '#313244 default reverse'
  ink: '#cdd6f4 default'
  grey: '#a6adc8 default'
  shade: '#6c7086 default dim'
  red: '#f38ba8 red'
  rose: '#eba0ac red'
  orange: '#fab387 yellow'
  yellow: '#f9e2af yellow'
  green: '#a6e3a1 green'
  cyan: '#94e2d5 cyan'
  blue: '#89b4fa cyan'
  slate: '#b4befe cyan'
  purple: '#cba6f7 magenta'
  pink: '#f5c2e7 magenta bold'

roles:
  text: ink on page
