shader.out: /src/a\ b.frag /src/\#1$$.glsl \
 /src/c\:\[d\].h
