# Loads tftail's completion, as fish does not look for one in a conda environment.
if status is-interactive
    complete --erase --command tftail
    source $CONDA_PREFIX/share/fish/vendor_completions.d/tftail.fish
end
