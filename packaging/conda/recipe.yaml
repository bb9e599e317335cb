# Builds the source tree that holds this file; docs/install.md has the commands.
context:
  version: 1.1.0

package:
  name: tftail
  version: ${{ version }}

source:
  path: ../..
  filter:
    # An unpacked tarball has no .gitignore to keep an earlier build out.
    exclude: ["**/*.o", "**/*.a", "build/**", "output/**"]

build:
  number: 0
  skip: not linux
  script:
    - autoreconf -fi
    - ./configure --prefix="$PREFIX" --with-xz --with-zstd --with-bzip2
    - make -j"$CPU_COUNT"
    # With a DESTDIR the manual is not indexed: the index is the environment's, not one package's.
    - make install DESTDIR=/
    - install -Dm644 packaging/conda/activate.sh "$PREFIX/etc/conda/activate.d/tftail.sh"
    - install -Dm644 packaging/conda/activate.fish "$PREFIX/etc/conda/activate.d/tftail.fish"

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - autoconf
    - automake
    - make
    - pkg-config
  # configure checks each version, and each library adds its own bounds to the package.
  host:
    - ncurses
    - pcre2
    - libuv
    - yaml
    - jansson
    - zlib
    - liblzma-devel
    - zstd
    - bzip2

tests:
  - package_contents:
      bin: [tftail]
      files:
        - etc/conda/activate.d/tftail.sh
        - etc/conda/activate.d/tftail.fish
        - share/man/man1/tftail.1
        - share/man/man5/tftail.5
        - share/doc/tftail/jobs.md
        - share/bash-completion/completions/tftail
        - share/zsh/site-functions/_tftail
        - share/fish/vendor_completions.d/tftail.fish
  - script:
      - sh test.sh ${{ version }}
    files:
      recipe: [test.sh]
    requirements:
      run: [gzip, xz, tmux]

about:
  summary: A terminal log viewer for machine-learning jobs
  license: MIT
  license_file: LICENSE
