// The fragment stage's main. src/shader/mains.rs explains the notation.

void main() {
    vec3 position = vPosition;                            //? !springs
    vec3 N = interpolatedNormal();                        //? !springs
    vec3 T = unit(vTangent.xyz);                          //? !springs
    vec3 B = vTangent.w * cross(N, T);                    //? !springs
    vec2 uv = vTexCoor;                                   //? !springs
    vec3 N = sphereNormal();                              //? springs
    vec3 position = vSphere.xyz + vSphere.w * N;          //? springs
    vec3 local = N * uRotation;                           //? springs
    vec3 T = sphereTangent(local);                        //? springs
    vec3 B = cross(N, T);                                 //? springs
    vec2 uv = sphereTexCoor(local) * uTiling;             //? springs
    vec3 V = toEye(position);
    uv = parallax(uv, fullShift(V, T, B, N));             //? parallax
    vec3 unbent = N;
    vec3 justAbove = position + N * uClearance;
    vec3 n = vec3(0.0, 0.0, 1.0);                         //? !bent
    vec3 n = bumpNormal(uv);                              //? bump
    vec3 n = unpackNormal(normalTexel(uv));               //? normal-map !maps-apart
    vec3 n = unpackNormal(normalTexel(placed(uNormalPlace, uv)));  //? normal-map maps-apart
    n.y = -n.y; // this map's green points down           //? normal-map directx-green
    n.xy *= uNormalScale;                                 //? scales-normals
    N = bend(n, T, B, N);                                 //? bent

    //+ base                                              //? ggx

    //+ lights                                            //? !per-vertex

    //+ base                                              //? !ggx
    vec3 shine = uShine;
    shine *= texture2D(uSpecularMap, uv).rgb;             //? specular-map !maps-apart
    shine *= texture2D(uSpecularMap, placed(uSpecularPlace, uv)).rgb;  //? specular-map maps-apart
    shine *= base;                                        //? tinted
    // The surface's colour times the light, term by term.
    vec3 color = vec3(0.0);
    color += base * vAmbient;                             //? ambient per-vertex
    color += base * vDiffuse;                             //? diffuse per-vertex
    color += shine * vSpecular;                           //? specular per-vertex
    color += base * ambient;                              //? ambient !per-vertex
    color += base * diffuse;                              //? diffuse !per-vertex
    color += shine * specular;                            //? specular !per-vertex !ggx
    color += specular;                                    //? specular ggx
    color += base;                                        //? unlit
    vec3 emission = uEmission;                            //? emits
    emission *= texture2D(uEmissiveMap, uv).rgb;          //? emits emissive-map !maps-apart
    emission *= texture2D(uEmissiveMap, placed(uEmissivePlace, uv)).rgb;  //? emits emissive-map maps-apart
    color += emission;                                    //? emits !gamma
    color += decodeSrgb(emission);                        //? emits gamma
    color = (color + rimLight(N, V)) * uninked(N, V);     //? toon

    // What is seen through the surface, and what it mirrors.  //? reflects
    vec3 through = environment(refractedRay(N, V));       //? reflects
    vec3 mirrored = environment(mirrorRay(N, V));         //? reflects
    through = decodeSrgb(through);                        //? reflects gamma
    mirrored = decodeSrgb(mirrored);                      //? reflects gamma
    color = mix(color, through, uTransparency);           //? reflects
    color = mix(color, mirrored, uReflectivity);          //? reflects !fresnel
    color = mix(color, mirrored, mirroredShare(N, V));    //? fresnel

    //+ holes                                             //? masked
    // Late, since derivatives are undefined after a discard.  //? springs
    float covered = coverage();                           //? springs
    if (covered <= 0.0) discard;                          //? springs
    gl_FragColor = vec4(color, 1.0);                      //? channel=lit !gamma
    gl_FragColor = vec4(encodeSrgb(color), 1.0);          //? channel=lit gamma
    gl_FragColor = vec4(showClipping(color), 1.0);        //? channel=clipping
    gl_FragColor = vec4(showDirection(N), 1.0);           //? channel=normal
    gl_FragColor = vec4(showDirection(T), 1.0);           //? channel=tangent
    gl_FragColor = vec4(showDirection(B), 1.0);           //? channel=bitangent
    gl_FragColor = vec4(showDirection(n), 1.0);           //? channel=map-normal
    gl_FragColor = vec4(vec3(fract(uv), 0.0), 1.0);       //? channel=uv
    gl_FragColor = vec4(showCosine(dot(N, L)), 1.0);      //? channel=n-dot-l lights
    gl_FragColor = vec4(showPeak(distribution(N, unit(L + V), alpha)), 1.0);  //? channel=distribution lights
    gl_FragColor = vec4(fresnel(V, unit(L + V), f0), 1.0);                    //? channel=fresnel lights
    gl_FragColor = vec4(vec3(masking(N, L, V, alpha)), 1.0);                  //? channel=masking lights
    gl_FragColor = vec4(vec3(0.0), 1.0);                  //? of-a-lamp !lights
    gl_FragColor.a = covered;                             //? springs smooth-edges
}
