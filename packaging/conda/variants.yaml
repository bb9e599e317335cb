# Clusters keep old systems, so the package asks for no more than glibc 2.17.
c_stdlib: [sysroot]
c_stdlib_version: ["2.17"]
