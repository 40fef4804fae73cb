// Part of a light, repeated for each large or thin plane or cube. _j becomes its number.

    lit_i *= unblocked(uBlocker_j, justAbove, L_i, toLamp_i);
