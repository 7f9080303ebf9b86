"""Each command of the programs, which must be on the PATH, has its counterpart here."""

import builtins
import operator
import re
import subprocess

import jimmy

COUNTERPARTS = {
    "jimmy-gen": "generate",
    "jimmy judge": "Table.contains",
    "jimmy diff": "Table.diff",
    "jimmy info": "Table.info",
    "jimmy verify": "Table.verify",
    "jimmy list": "numbers",
}
NEEDING_NONE = {
    "help": "Python has its own",
    "man": "Python has its own",
    "completions": "it is for shells",
    "merge": "shards are for clusters, which run the programs",
}


def commands(program):
    text = subprocess.check_output([program, "--help"], text=True)
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    return re.findall(r"^  (\S+)", listed, re.MULTILINE)


def counterpart(program, command):
    usual = ("mousetrap." if program == "mousetrap" else "") + command.replace("-", "_")
    return COUNTERPARTS.get(f"{program} {command}".strip(), usual)


def test_every_command_has_a_documented_counterpart_or_needs_none():
    found = {(program, it) for program in ("jimmy", "mousetrap") for it in commands(program)}
    assert len(found) > 30 and commands("jimmy-gen") == []
    assert set(NEEDING_NONE) <= {command for _, command in found}
    for program, command in found | {("jimmy-gen", "")}:
        if command not in NEEDING_NONE:
            function = operator.attrgetter(counterpart(program, command))(jimmy)
            assert callable(function) and function.__doc__, command


def test_the_version_is_the_programs():
    printed = subprocess.check_output(["jimmy", "--version"], text=True)
    assert printed.split()[:2] == ["jimmy", jimmy.__version__]


def test_importing_everything_hides_no_built_in():
    assert not set(jimmy.__all__ + jimmy.mousetrap.__all__) & set(dir(builtins))
