#!/usr/bin/env python3
"""Prints spirv-reflect-core/src/validate/check/generated.rs.

usage: enabling_table.py spirv.core.grammar.json
"""

import json
import sys
from pathlib import Path
from typing import Any

CLASSES = ["Annotation", "Mode-Setting", "Type-Declaration"]
KINDS = [
    "AddressingModel", "BuiltIn", "Capability", "Decoration", "Dim", "ExecutionMode",
    "ExecutionModel", "FPEncoding", "ImageFormat", "MemoryModel", "StorageClass",
]


def version(text: str) -> str:
    return "None" if text == "None" else f"Some(({text.replace('.', ', ')}))"


def main(grammar_path: str) -> None:
    grammar = json.loads(Path(grammar_path).read_text())
    kinds = {kind["kind"]: kind.get("enumerants", []) for kind in grammar["operand_kinds"]}
    numbers = {
        name: str(capability["value"])
        for capability in kinds["Capability"]
        for name in [capability["enumerant"], *capability.get("aliases", [])]
    }
    entries: dict[tuple[str, int], dict[str, Any]] = {
        (kind, entry["value"]): entry for kind in KINDS for entry in kinds[kind]
    }
    for entry in grammar["instructions"]:
        if entry["class"] in CLASSES or entry["opname"].startswith("OpType"):
            entries["Op", entry["opcode"]] = entry

    source = "{major_version}.{minor_version} revision {revision}".format(**grammar)
    print(f"// Written by tests/tools/enabling_table.py from the grammar of SPIR-V {source}.\n")
    print("use super::enabling::Enabling;\nuse crate::spirv::Capability;\n")
    print("/// By the name of the enumeration and the value. What any module may use has no row.")
    print("pub(super) static ENABLING: &[((&str, u32), Enabling)] = &[")
    for (kind, value), entry in sorted(entries.items()):
        first, last = entry.get("version", "1.0"), entry.get("lastVersion", "None")
        capabilities = ", ".join(f"Capability({numbers[name]})" for name in entry.get("capabilities", []))
        extensions = entry.get("extensions", [])
        if capabilities or extensions or first not in ("1.0", "None") or last != "None":
            print(
                f'    (("{kind}", {value}), Enabling {{ first: {version(first)}, last: {version(last)}, '
                f"capabilities: &[{capabilities}], extensions: &{json.dumps(extensions)} }}),"
            )
    print("];")


if __name__ == "__main__":
    main(*sys.argv[1:])
