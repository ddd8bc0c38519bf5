#!/usr/bin/env python3
"""Prints spirv-reflect-core/src/validate/check/enabling.txt, whose format capabilities.rs describes.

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


def main(grammar_path: str) -> None:
    grammar = json.loads(Path(grammar_path).read_text())
    kinds = {kind["kind"]: kind.get("enumerants", []) for kind in grammar["operand_kinds"]}
    numbers = {
        name: str(capability["value"])
        for capability in kinds["Capability"]
        for name in [capability["enumerant"], *capability.get("aliases", [])]
    }
    entries: dict[str, dict[str, Any]] = {
        f"{kind}.{entry['value']}": entry for kind in KINDS for entry in kinds[kind]
    }
    for entry in grammar["instructions"]:
        if entry["class"] in CLASSES or entry["opname"].startswith("OpType"):
            entries[f"Op.{entry['opcode']}"] = entry

    version = "{major_version}.{minor_version} revision {revision}".format(**grammar)
    print(f"# Written by tests/tools/enabling_table.py from the grammar of SPIR-V {version}.")
    for key, entry in sorted(entries.items()):
        first, last = entry.get("version", "1.0").replace("None", "-"), entry.get("lastVersion", "-")
        enablers = [numbers[name] for name in entry.get("capabilities", [])]
        enablers += entry.get("extensions", [])
        if enablers or first not in ("1.0", "-") or last != "-":
            print(key, first, last, *enablers)


if __name__ == "__main__":
    main(*sys.argv[1:])
