// Percentage-closer filtering: the mean of 3 x 3 tests.
// A mean of the depths themselves would mean nothing.
float filteredTest(sampler2D map, vec3 place) {
    float sum = 0.0;
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            sum += depthTest(texture2D(map, place.xy + vec2(x, y) * uShadowStep), place.z);
        }
    }
    return sum / 9.0;
}

// Percentage-closer filtering: the mean of 3 x 3 tests around the ray.
float filteredCubeTest(samplerCube map, vec3 ray, float texelSize) {
    vec3 way = unit(ray);
    vec3 right = unit(cross(way, abs(way.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 up = cross(way, right);
    float sum = 0.0;
    for (int x = -1; x <= 1; x++) {
        for (int y = -1; y <= 1; y++) {
            vec3 aside = (float(x) * right + float(y) * up) * texelSize;
            sum += depthTest(textureCube(map, ray + aside), min(length(ray), 1.0));
        }
    }
    return sum / 9.0;
}
