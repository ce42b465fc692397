"""Comparing a Galaxy wrapper with the command that it wraps."""

import re
from pathlib import Path

import click
from galaxy.tool_util.parser import get_tool_source

from motifmir.cli._main import motifmir
from motifmir.formats.site_files import format_of
from motifmir.matching.settings import TAXA

ROOT = Path(__file__).resolve().parents[2]
WRAPPERS = ROOT / "tools" / "wrappers"
TOOLS = sorted(p.stem for p in WRAPPERS.glob("*.xml") if not p.stem.endswith("macros"))
#: Options that no form offers, on purpose.
NOT_OFFERED = {
    # Galaxy's administrator decides where jobs run, and a job never starts again in its folder.
    "discover": "--dask",
    "groupmir": "--dask --checkpoint-every",
    # The enrichment tool does this afterwards.
    "merge": "--gene-sets --ontology --gene-set-map --min-set-size --max-set-size",
    # These would change the user's own networks or files, or are choices of the drawing tools.
    "cytoscape": "--output --restyle --add-to --match-column --image --session --timeout --palette",
}
#: What a command does when one of these is left out.
IMPLIED = {("match", "--taxon"): TAXA[0], ("scan", "--format"): format_of(Path("sites"))}
#: Parameters that stand for an option without holding its value, and choices that do so.
SWITCHES = {"are_weights", "list_sites", "build"}
FROM_DATASET = "file"
TYPES = {"integer": "integer", "float": "float", "text": "text", "data": "path"}


def load(tool):
    return get_tool_source(str(WRAPPERS / f"{tool}.xml"))


def commands():
    context = click.Context(motifmir)
    return {name: motifmir.get_command(context, name) for name in motifmir.list_commands(context)}


def name_of(param):
    return param.get("name") or param.get("argument").removeprefix("--").replace("-", "_")


def _on_offer_at_first(param):
    """Whether a parameter is in the form as it opens."""
    return all(
        _default(when.getparent().find("param")) == when.get("value")
        for when in param.iterancestors("when")
    )


def _default(param):
    if param.get("type") == "boolean":
        return param.get("checked") == "true"
    if param.get("type") == "select":
        chosen = param.xpath("option[@selected='true']/@value")
        return None if param.get("multiple") else (chosen or param.xpath("option/@value"))[0]
    return float(param.get("value")) if param.get("value") else None


def _compare(tool, flag, params, option):
    """What differs between an option and the parameter, or pair of them, that sets it."""
    param, facts = params[0], option.to_info_dict()
    kind, ours = param.get("type"), tuple(map(_default, params))
    theirs = facts["default"] if facts["default"] not in (None, ()) else IMPLIED.get((tool, flag))
    offered = set(param.xpath("option/@value")) - {FROM_DATASET}
    if isinstance(option.type, click.Choice):
        choices = set(option.type.choices)
        if option.multiple:
            offered |= {"png"}  # always drawn
        elif theirs is None:
            choices, theirs = choices | {"auto"}, "auto"
        if offered != choices:
            yield f"{flag}: the choices {sorted(offered ^ choices)} differ"
    elif kind in TYPES and option.nargs == 1 and option.type.name != TYPES[kind]:
        yield f"{flag}: {kind} in the form, but {option.type.name}"
    if kind == "data" and option.required and param.get("optional") == "true":
        yield f"{flag}: optional in the form, but required"
    if theirs is None and not _on_offer_at_first(param):
        return
    if ours != (theirs if option.nargs > 1 else (theirs,)):
        yield f"{flag}: the default is {ours} in the form, but {theirs}"


def _compare_command(tool, command, text, params):
    options = {
        flag: option
        for option in command.params
        for flag in option.opts + option.secondary_opts
        if flag.startswith("--")
    }
    values = " ".join(p.get(key, "") for p in params for key in ("truevalue", "falsevalue"))
    passed = set(re.findall(r"--[a-z][a-z-]+", f"{text} {values}"))
    expected = set(options) - {"--overwrite", *NOT_OFFERED.get(tool, "").split()}
    yield from (f"{flag} is not in the wrapper" for flag in sorted(expected - passed))
    yield from (f"{flag} is not an option" for flag in sorted(passed - expected))
    for param in params:
        flag = param.get("argument")
        if flag and flag not in options:
            yield f"{flag} is not an option"
        elif flag and name_of(param) not in SWITCHES:
            siblings = param.getparent().xpath("param[@argument=$flag]", flag=flag)
            yield from _compare(tool, flag, siblings, options[flag])


def _check_wiring(text, params):
    for param in params:
        if not re.search(rf"[$.]{name_of(param)}\b", text):
            yield f"the parameter {name_of(param)} is not used"
    wired = {(param.get("argument"), name_of(param)) for param in params}
    wired |= {("--prior-weights", "prior"), ("--background", FROM_DATASET), ("--format", "each")}
    for flag, name in re.findall(r"\('(--[\w-]+)', \$(?:\w+\.)*(\w+)\)", text):
        if (flag, name) not in wired:
            yield f"{flag} is given the parameter {name}"


def drift(tool, source, command, version):
    """Every way in which a wrapper has come to differ from its command."""
    text, params = source.parse_command(), source.root.xpath("inputs//param")
    found = list(_check_wiring(text, params))
    required = source.root.xpath("requirements/requirement[.='motifmir']/@version")
    if required != [version] or not source.parse_version().startswith(f"{version}+galaxy"):
        found.append(f"the version is not {version}")
    if isinstance(command, click.Group):
        shared = text.rpartition("#end if")[2]
        for name, each in command.commands.items():
            own = re.search(rf"motifmir {tool} {name}\n([^#]*)", text)[1]
            theirs = source.root.xpath("inputs/param | inputs//when[@value=$n]/param", n=name)
            found += _compare_command(tool, each, own + shared, theirs)
    elif command:
        found += _compare_command(tool, command, text, params)
    return list(dict.fromkeys(found))
