#version 420 core
#define LAMPS 2
#define SQUARE(x) ((x) * (x))
struct Lamp { vec3 place, colour; int kind; };
uniform Lighting { Lamp lamps[LAMPS]; float gain; } lighting;
uniform sampler2D paint;
uniform vec3 tint = vec3(1, 0.5, .25f);
in Surface { vec3 point; vec3 facing; flat int side; } here;
layout(location = 1) out vec4 glow;
layout(location = 0) out vec4 colour;
const float WEIGHTS[] = float[](0.75, 0.25);
const vec2 STEPS[2] = {{1, 0}, {0, 1}};

float falloff(float distance);
void split(in float whole, out float part, inout int count) { part = whole / 2; count++; }
float lit(vec3 n, vec3 l) { return max(dot(n, l), 0); }
float lit(float cosine) { return clamp(cosine, 0, 1); }

void main(void) {
    const vec3 unit = normalize(here.facing);
    vec3 sum = vec3(0), unused;
    for (uint i = 0u; i < lighting.lamps.length(); ++i) {
        vec3 l = lighting.lamps[i].place - here.point;
        switch (lighting.lamps[i].kind % 3) {
        case 0: continue;
        case 1 << 0: l = -l; break;
        default: sum.rg += STEPS[i] * 1e-2;
        }
        sum += WEIGHTS[i] * lit(unit, normalize(l)) * falloff(length(l)) * lighting.lamps[i].colour;
    }
    int passes = here.side;
    float part;
    do { split(lighting.gain, part, passes); } while (passes < 0x2);
#if LAMPS > 1 && !defined(PLAIN)
    glow = lit(part).xxxx;
#else
    this is never read
#endif
    colour = vec4(sum * tint, 1) * texture(paint, unit.xy);
}

float falloff(float distance) { return 1 / (1 + SQUARE(distance)); }
