// Part of either main, repeated for each light. _i becomes the light's number.

    vec3 L_i = uLightDirection_i;                                                 //? directional
    vec3 L_i = unit(toLight(uLightLocation_i, position));                         //? !directional
    float lit_i = shadowed(uShadowMap_i, uShadowMatrix_i, uShadowTexel_i, position, unbent, L_i);  //? flat-shadow
    float lit_i = cubeShadowed(uShadowCube_i, uLightLocation_i, uShadowRange_i, position, unbent, L_i);  //? cube-shadow
    float close_i = shadowed(uCloseMap_i, uCloseMatrix_i, uCloseTexel_i, position, unbent, L_i);  //? close-map
    lit_i = mix(lit_i, close_i, closeShare(uCloseMatrix_i, position));            //? close-map
    float toLamp_i = 60000.0;                                                     //? directional
    float toLamp_i = dot(toLight(uLightLocation_i, position), L_i);               //? !directional
    //+ blocker                                                                   //? shadow
    float reach_i = 1.0;
    reach_i *= lit_i;                                                             //? shadow
    reach_i *= attenuation(toLight(uLightLocation_i, position), uAttenuation_i);  //? fades
    reach_i *= spot(L_i, uLightDirection_i, uCone_i);                             //? spot
    float matt_i = diffuseTerm(N, L_i);                                           //? !toon
    float matt_i = banded(diffuseTerm(N, L_i));                                   //? toon
    matt_i *= scatteredShare(unbent, L_i, V, metallic);                           //? ggx
    float gloss_i = edge(0.5, specularTerm(N, L_i, V));                           //? toon !ggx
    vec3 gloss_i = microfacet(N, L_i, V, alpha, f0);                              //? ggx
    vec3 diffuse = vec3(0.0);                                                     //? first
    diffuse += uDiffuse_i * diffuseTerm(N, L_i);                                  //? classic full-reach
    diffuse += reach_i * uDiffuse_i * diffuseTerm(N, L_i);                        //? classic !full-reach
    diffuse += uDiffuse_i * matt_i;                                               //? !classic full-reach
    diffuse += reach_i * uDiffuse_i * matt_i;                                     //? !classic !full-reach
    vec3 specular = vec3(0.0);                                                    //? first
    specular += uSpecular_i * specularTerm(N, L_i, V);                            //? classic full-reach
    specular += reach_i * uSpecular_i * specularTerm(N, L_i, V);                  //? classic !full-reach
    specular += uSpecular_i * gloss_i;                                            //? !classic full-reach
    specular += reach_i * uSpecular_i * gloss_i;                                  //? !classic !full-reach

