// Part of either main, repeated for each light. _i becomes the light's number.

    vec3 L_i = uLightDirection_i;                                                 //? directional
    vec3 L_i = unit(toLight(uLightLocation_i, position));                         //? !directional
    float reach_i = 1.0;
    reach_i *= attenuation(toLight(uLightLocation_i, position), uAttenuation_i);  //? fades
    reach_i *= spot(L_i, uLightDirection_i, uCone_i);                             //? spot
    vec3 diffuse = vec3(0.0);                                                     //? first
    diffuse += uDiffuse_i * diffuseTerm(N, L_i);                                  //? full-reach
    diffuse += reach_i * uDiffuse_i * diffuseTerm(N, L_i);                        //? !full-reach
    vec3 specular = vec3(0.0);                                                    //? first
    specular += uSpecular_i * specularTerm(N, L_i, V);                            //? full-reach
    specular += reach_i * uSpecular_i * specularTerm(N, L_i, V);                  //? !full-reach

