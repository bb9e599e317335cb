"""What configure.ac states is what the manual, the install page and the conda recipe state."""

import re
import unittest

from harness import SOURCE

CONFIGURE = (SOURCE / "configure.ac").read_text()
RECIPE = (SOURCE / "packaging/conda/recipe.yaml").read_text()
LIBRARIES = [re.findall(r"\[(.*?)\]", arguments) for arguments in
             re.findall(r"^TFTAIL_(?:NEED|WANT)\((.*)\)", CONFIGURE, re.M)]


class Packaging(unittest.TestCase):
    def test_one_version(self):
        version = re.match(r"AC_INIT\(\[tftail\], \[(.*?)\]", CONFIGURE)[1]
        self.assertIn(f"  version: {version}\n", RECIPE)
        for page in "man/tftail.1", "man/tftail.5":
            self.assertIn(f'"tftail {version}"', (SOURCE / page).read_text().splitlines()[0])

    def test_every_list_has_every_library(self):
        page = (SOURCE / "docs/install.md").read_text()
        bootstrap = (SOURCE / "bootstrap").read_text()
        lists = [re.search(pattern, bootstrap)[1].split() for pattern in
                 (r"debian_build='([^']*)", r"dnf install (.*)", r"conda install (.*)")]
        self.assertTrue(LIBRARIES)
        for library, least, debian, fedora, conda, *_ in LIBRARIES:
            self.assertIn(f"| `{library}` | {least} |", page)
            self.assertIn(f"    - {conda}\n", RECIPE)
            for package, packages in zip((debian, fedora, conda), lists):
                self.assertIn(package, packages)
