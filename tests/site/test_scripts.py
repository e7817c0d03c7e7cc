import re

from tests.support.site import ROOT

SCRIPTS = ROOT / "wordgames/static/js"


def test_a_script_imports_only_from_its_own_folder_and_lib():
    imports = [
        (path, (path.parent / name).resolve())
        for path in SCRIPTS.rglob("*.js")
        for name in re.findall(r'"(\.\.?/[^"]+\.js)"', path.read_text())
    ]
    assert len(imports) > 100
    for path, imported in imports:
        is_shared = imported.is_relative_to(SCRIPTS / "lib")
        assert is_shared or imported.parent == path.parent, (path, imported)


def test_no_template_literal_inside_another_has_a_space_which_the_minifier_would_drop():
    nested = re.compile(r"\$\{[^}`]*`[^`]*\s[^`]*`")
    assert nested.search("`${a ? `${b}, ` : c}`")
    assert [path.name for path in SCRIPTS.rglob("*.js") if nested.search(path.read_text())] == []
