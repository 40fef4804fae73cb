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
    vec3 n = vec3(0.0, 0.0, 1.0);                         //? !normal-map
    vec3 n = unpackNormal(normalTexel(uv));               //? normal-map
    n.y = -n.y; // this map's green points down           //? normal-map directx-green
    N = bend(n, T, B, N);                                 //? normal-map

    //+ lights                                            //? !per-vertex

    vec3 base = uColor;                                   //? !checker
    vec3 base = checker(vCell);                           //? checker !springs
    vec3 base = checker(4.0 * local);                     //? checker springs
    base *= texture2D(uDiffuseMap, uv).rgb;               //? diffuse-map
    base = decodeSrgb(base);                              //? gamma
    vec3 shine = uShine;
    shine *= texture2D(uSpecularMap, uv).rgb;             //? specular-map
    shine *= base;                                        //? tinted
    // The surface's colour times the light, term by term.
    vec3 color = vec3(0.0);
    color += base * vAmbient;                             //? ambient per-vertex
    color += base * vDiffuse;                             //? diffuse per-vertex
    color += shine * vSpecular;                           //? specular per-vertex
    color += base * ambient;                              //? ambient !per-vertex
    color += base * diffuse;                              //? diffuse !per-vertex
    color += shine * specular;                            //? specular !per-vertex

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
    gl_FragColor = vec4(vec3(0.0), 1.0);                  //? channel=n-dot-l !lights
    gl_FragColor.a = covered;                             //? springs smooth-edges
}
