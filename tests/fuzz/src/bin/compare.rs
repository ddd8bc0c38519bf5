#![no_main]

spirv_reflect_fuzz::target!(compare);
