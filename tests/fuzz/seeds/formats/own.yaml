formats:
  - { name: a, text: [b.c, d], time: t, level: l, levels: { 1: ERROR }, rank: r, exception: e, logger: n,
      example: '{"b":{"c":"x"},"t":1735787045.5,"l":1,"r":2,"e":"y\nz","n":"m"}' }
  - { name: b, from: platform, needs: w, text: s, writer: w, process: p, partial: q, channel: c, fields: .,
      ignore: i, rendered: z, own-newlines: yes, example: '{"s":"x","w":"y","p":1,"q":"P","i":1}' }
