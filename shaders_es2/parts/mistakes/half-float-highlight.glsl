// MISTAKE: the cosine is rounded to a half float, and the power magnifies each step.
float lobe(vec3 A, vec3 B) {
    float cosine = 1.0 - floor(gap(A, B) + 0.5) / 2048.0;
    return cosine > 0.0 ? pow(cosine, uShininess) : 0.0;
}
