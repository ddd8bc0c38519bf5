#!/usr/bin/env python3
"""Writes spirv-reflect-core/src/spirv/generated from the grammar in Khronos' SPIRV-Headers.

Usage: generate_grammar.py spirv.core.grammar.json [OUTPUT_FOLDER]
"""

import json
import re
import sys
import textwrap
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]

OUTPUT = Path(__file__).parents[2] / "spirv-reflect-core/src/spirv/generated"

# The kinds that have a Rust type. They come first in the tables, in this order.
TYPED = [
    "Op", "BuiltIn", "Capability", "Decoration", "ExecutionMode", "ExecutionModel", "ImageFormat",
    "SourceLanguage", "StorageClass",
]

# Operands that are no enumerant, by the name of their code. Enumerants are coded by their kind.
FORMS = {
    "IdResultType": "RESULT_TYPE",
    "IdResult": "RESULT",
    "IdRef": "ID",
    "IdScope": "ID",
    "IdMemorySemantics": "ID",
    "LiteralInteger": "LITERAL",
    "LiteralFloat": "LITERAL",
    "LiteralExtInstInteger": "LITERAL",
    "LiteralString": "STRING",
    "LiteralContextDependentNumber": "NUMBER",
    "LiteralSpecConstantOpInteger": "OPCODE",
    "PairLiteralIntegerIdRef": "CASE",
    "PairIdRefLiteralInteger": "ID_AND_LITERAL",
    "PairIdRefIdRef": "ID",
}
REPEATS = 0x80


class Row(NamedTuple):
    value: int
    name: str
    operands: list[Json]


class Kind(NamedTuple):
    name: str
    is_mask: bool
    rows: list[Row]


def read_kinds(grammar: Json) -> list[Kind]:
    opcodes = [Row(i["opcode"], i["opname"], i.get("operands", [])) for i in grammar["instructions"]]
    kinds = [Kind("Op", False, opcodes)]
    for kind in grammar["operand_kinds"]:
        if "enumerants" in kind:
            rows = [
                Row(int(str(e["value"]), 0), e["enumerant"], e.get("parameters", []))
                for e in kind["enumerants"]
            ]
            kinds.append(Kind(kind["kind"], kind["category"] == "BitEnum", rows))
    for each in kinds:
        each.rows.sort(key=lambda row: row.value)
    return sorted(kinds, key=lambda k: TYPED.index(k.name) if k.name in TYPED else len(TYPED))


def wrap(text: str) -> str:
    return textwrap.fill(text, 99, initial_indent="    ", subsequent_indent="    ")


def array(name: str, element: str, values: list[int]) -> str:
    body = wrap(", ".join(map(str, values)))
    return f"pub static {name}: [{element}; {len(values)}] = [\n{body}\n];\n"


def literal(text: str) -> str:
    return '"\\\n' + "\\\n".join(text[i : i + 96] for i in range(0, len(text), 96)) + '"'


def tables(kinds: list[Kind]) -> str:
    codes = {kind.name: code for code, kind in enumerate(kinds)}
    forms = {name: len(kinds) + i for i, name in enumerate(dict.fromkeys(FORMS.values()))}
    codes |= {kind: forms[form] for kind, form in FORMS.items()}
    assert max(codes.values()) < REPEATS
    rows = [row for kind in kinds for row in kind.rows]
    operands = "".join(
        f"\\x{codes[o['kind']] | (REPEATS if o.get('quantifier') == '*' else 0):02x}"
        for row in rows
        for o in row.operands
    )
    masks = sum(1 << code for code, kind in enumerate(kinds) if kind.is_mask)
    return "".join([
        "// An operand is one byte: an enumerant's kind or one of these forms, perhaps with REPEATS.\n",
        *(f"pub const {name}: u8 = {code};\n" for name, code in forms.items()),
        f"pub const REPEATS: u8 = {REPEATS:#x};\n\n",
        "// Kinds, and the first row of each.\n",
        f"pub const MASK_KINDS: u128 = {masks:#x};\n",
        f"pub static KIND_NAMES: &str = {literal(','.join(kind.name for kind in kinds))};\n",
        array("KIND_STARTS", "u16", [0, *accumulate(len(kind.rows) for kind in kinds)]),
        "\n// Rows, sorted by value within each kind.\n",
        array("VALUES", "u32", [row.value for row in rows]),
        array("NAME_STARTS", "u16", [0, *accumulate(len(row.name) for row in rows)]),
        array("OPERAND_STARTS", "u16", [0, *accumulate(len(row.operands) for row in rows)]),
        f"pub static NAMES: &str = {literal(''.join(row.name for row in rows))};\n",
        f"pub static OPERANDS: &[u8] = b{literal(operands)};\n",
    ])


def constant_name(kind: str, name: str) -> str:
    if kind == "ImageFormat":
        return re.sub(r"(?<=.)(?=Snorm)", "_", name).upper()
    name = name.removeprefix("Op") if kind == "Op" else name
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).upper()


def constants(kinds: list[Kind]) -> str:
    text = "#![allow(missing_docs)]\n\nuse crate::spirv::*;\n"
    for code, kind in enumerate(kinds[: len(TYPED)]):
        text += f"\nimpl {kind.name} {{\n    pub(crate) const KIND: Kind = Kind({code});\n"
        for row in kind.rows:
            # These vendors extend OpenCL, and each constant costs every user build time.
            if not row.name.endswith(("INTEL", "ALTERA")):
                name = constant_name(kind.name, row.name)
                text += f"    pub const {name}: Self = Self({row.value});\n"
        text += "}\n"
    return text


def main(grammar_path: str, output: str | Path = OUTPUT) -> None:
    grammar = json.loads(Path(grammar_path).read_text())
    kinds = read_kinds(grammar)
    version = "{major_version}.{minor_version} revision {revision}".format(**grammar)
    banner = f"// Written by tests/tools/generate_grammar.py from the grammar of SPIR-V {version}.\n\n"
    (Path(output) / "tables.rs").write_text(banner + tables(kinds))
    (Path(output) / "constants.rs").write_text(banner + constants(kinds))


if __name__ == "__main__":
    main(*sys.argv[1:])
