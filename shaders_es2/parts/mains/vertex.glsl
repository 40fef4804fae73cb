// The vertex stage's main for a mesh. src/shader/mains.rs explains the notation.

void main() {
    gl_Position = uMVPMatrix * vec4(aPosition, 1.0);
    vec3 position = worldPosition();
    vec3 N = worldNormal();
    N *= uFacing;                         //? two-sided
    vec3 V = toEye(position);

    //+ lights

    // These are interpolated across each triangle.
    vPosition = position;
    vObjectPosition = aPosition;
    vNormal = N;
    vTangent = worldTangent();            //? !two-sided
    vTangent = worldTangent() * uFacing;  //? two-sided
    vTexCoor = aTexCoor * uTiling;
    vSecondTexCoor = aSecondTexCoor * uTiling;
    vFace = 2.0 * aTexCoor - 1.0;
    vTint = aTint;
    vCell = checkerCell();
    vAmbient = ambient;
    vDiffuse = diffuse;
    vSpecular = specular;
}
