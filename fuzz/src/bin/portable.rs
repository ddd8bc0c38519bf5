#![no_main]

spirv_reflect_fuzz::target!(spirv_reflect_fuzz::targets::portable);
