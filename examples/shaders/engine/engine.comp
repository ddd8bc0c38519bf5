// Never runs: the host takes its layout and its structs from here.
#version 450
#define VISIBLE_ACCESS
#include "engine.h"

void main() {}
