# The Gruvbox palette, on its own dark background.
base: dark
palette:
  page: '#1d2021 default'
  surface: '#32302f default reverse'
  ink: '#ebdbb2 default'
  grey: '#bdae93 default'
  shade: '#665c54 default dim'
  red: '#ff7561 red'
  rose: '#f2a594 red'
  orange: '#fe8019 yellow'
  yellow: '#fabd2f yellow'
  green: '#b8bb26 green'
  cyan: '#8ec07c cyan'
  blue: '#83a598 cyan'
  slate: '#83a598 cyan'
  purple: '#d3869b magenta'
  sky: '#7daec3 cyan'
  pink: '#f2a594 magenta bold'

roles:
  text: ink on page
  series1: sky
