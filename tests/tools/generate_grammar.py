#!/usr/bin/env python3
"""Writes spirv-reflect-core/src/spirv/generated from the grammar in Khronos' SPIRV-Headers.

Usage: generate_grammar.py spirv.core.grammar.json [OUTPUT_FOLDER]
"""

import json
import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

Json = dict[str, Any]

OUTPUT = Path(__file__).parents[2] / "spirv-reflect-core/src/spirv/generated"

# The kinds that have a Rust type. They come first in the tables, in this order.
TYPED = [
    "Op", "BuiltIn", "Capability", "Decoration", "ExecutionMode", "ExecutionModel", "ImageFormat",
    "SourceLanguage", "StorageClass",
]

# The `OperandForm` of each operand that is no enumerant.
FORMS = {
    "IdResultType": "ResultType",
    "IdResult": "ResultId",
    "IdRef": "Id",
    "IdScope": "Id",
    "IdMemorySemantics": "Id",
    "LiteralInteger": "Literal",
    "LiteralFloat": "Literal",
    "LiteralExtInstInteger": "Literal",
    "LiteralString": "Text",
    "LiteralContextDependentNumber": "Number",
    "LiteralSpecConstantOpInteger": "Opcode",
    "PairLiteralIntegerIdRef": "Case",
    "PairIdRefLiteralInteger": "IdAndLiteral",
    "PairIdRefIdRef": "Id",
}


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


def tables(kinds: list[Kind]) -> str:
    forms = FORMS | {kind.name: f"Enumerant(Kind({code}))" for code, kind in enumerate(kinds)}

    def form(operand: Json) -> str:
        name = forms[operand["kind"]]
        return f"Many(&{name})" if operand.get("quantifier") == "*" else name

    text = "use crate::spirv::forms::OperandForm::*;\nuse crate::spirv::forms::{Enumeration, Kind};\n\n"
    text += "/// By the number in a `Kind`.\npub(in crate::spirv) static KINDS: &[Enumeration] = &[\n"
    for kind in kinds:
        text += f'    Enumeration {{ name: "{kind.name}", is_mask: {json.dumps(kind.is_mask)}, values: &[\n'
        for row in kind.rows:
            text += f'        ({row.value}, "{row.name}", &[{", ".join(map(form, row.operands))}]),\n'
        text += "    ] },\n"
    return text + "];\n"


def constant_name(kind: str, name: str) -> str:
    if kind == "ImageFormat":
        return re.sub(r"(?<=.)(?=Snorm)", "_", name).upper()
    name = name.removeprefix("Op") if kind == "Op" else name
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).upper()


def constants(kinds: list[Kind]) -> str:
    text = "#![allow(missing_docs)]\n\nuse crate::spirv::enumerants::*;\nuse crate::spirv::forms::Kind;\n"
    for code, kind in enumerate(kinds[: len(TYPED)]):
        text += f"\nimpl {kind.name} {{\n    pub(crate) const KIND: Kind = Kind({code});\n"
        for row in kind.rows:
            # These vendors extend OpenCL, so no shader has their values.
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
