// Part of the fragment stage's main: what the surface is made of here.

    vec3 base = uColor;                                   //? !checker
    vec3 base = checker(vCell);                           //? checker !springs
    vec3 base = checker(4.0 * local);                     //? checker springs
    base *= vTint.rgb;                                    //? vertex-colors
    base *= texture2D(uDiffuseMap, uv).rgb;               //? diffuse-map
    base = decodeSrgb(base);                              //? gamma
    float roughness = uRoughness;
    roughness *= texture2D(uMetalRoughMap, uv).g;         //? metal-rough-map !maps-apart
    roughness *= texture2D(uMetalRoughMap, placed(uMetalRoughPlace, uv)).g;  //? metal-rough-map maps-apart
    float metallic = uMetallic;
    metallic *= texture2D(uMetalRoughMap, uv).b;          //? metal-rough-map !maps-apart
    metallic *= texture2D(uMetalRoughMap, placed(uMetalRoughPlace, uv)).b;  //? metal-rough-map maps-apart
    float alpha = spread(roughness);
    vec3 f0 = mix(vec3(0.04), base, metallic);
