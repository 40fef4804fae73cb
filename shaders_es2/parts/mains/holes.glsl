// Part of a fragment stage's main: cuts out a model's holes.

    float opacity = 1.0;
    opacity *= vTint.a;                                   //? vertex-colors
    opacity *= texture2D(uDiffuseMap, vTexCoor).a;        //? diffuse-map
    if (opacity < uCutoff) discard;
