// The position in checker cells, eight across the object.
// A face on a cell's boundary takes the cell just inside.
vec3 checkerCell() {
    return aPosition * (4.0 / uR) - 0.02 * aNormal;
}
