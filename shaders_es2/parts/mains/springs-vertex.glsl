// The vertex stage's main for the spheres on springs, which are lit per pixel.

void main() {
    gl_Position = sphereCorner();
}
