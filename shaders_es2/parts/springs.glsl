// Exact spheres, each drawn as one square that faces the eye.

// The square lies in the plane of the sphere's outline, at the depth of its centre.
vec4 sphereCorner() {
    vec4 centre = uMMatrix * vec4(aSphere.xyz, 1.0);
    float radius = aSphere.w * uR;
    vec3 sight = uSpringsCamera - centre.xyz;
    float k = radius / max(length(sight), radius);
    vec3 axis = unit(sight);
    vec3 right = unit(cross(abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), axis));
    vDisc = aCorner.x * right + aCorner.y * cross(axis, right);
    vAxis = vec4(axis, k);
    vSphere = vec4(centre.xyz, radius);
    vec4 corner = uVPMatrix * vec4(centre.xyz + radius * (k * axis + sqrt(1.0 - k * k) * vDisc), 1.0);
    vec4 middle = uVPMatrix * centre;
    return vec4(corner.xy, corner.w * middle.z / abs(middle.w), corner.w);
}

// Where the line of sight meets the sphere. With k = 0 this is the view from far away.
vec3 sphereNormal() {
    float k = vAxis.w;
    float z = sqrt(max(1.0 - dot(vDisc, vDisc), 0.0));
    return (sqrt(1.0 - k * k) * vDisc + (z + k) * vAxis.xyz) / (1.0 + k * z);
}

// How much of this pixel the sphere covers.
float coverage() {
    return step(dot(vDisc, vDisc), 1.0);
}

vec2 sphereTexCoor(vec3 n) {
    return vec2(atan(n.x, n.z) / 6.2831853 + 0.5, acos(clamp(n.y, -1.0, 1.0)) / 3.1415927);
}

vec3 sphereTangent(vec3 n) {
    return unit(uRotation * vec3(n.z, 0.0, -n.x));
}
