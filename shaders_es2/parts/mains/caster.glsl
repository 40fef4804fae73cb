// The fragment stage's main for drawing into a shadow map.

void main() {
    //+ holes                                             //? masked
    if (coverage() <= 0.0) discard;                       //? springs
    vec3 position = vPosition;                            //? !springs
    vec3 position = vSphere.xyz + vSphere.w * vDisc;      //? springs
    vec4 seen = uDepthMatrix * vec4(position, 1.0);
    gl_FragColor = packDepth(seen.z / seen.w);            //? !cube-caster
    gl_FragColor = packDepth(length(seen.xyz));           //? cube-caster
}
