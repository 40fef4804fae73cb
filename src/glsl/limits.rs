//! The stated limits on GLSL. Each is well above any lighting shader.

/// Tokens in one stage, after macros are expanded.
pub const TOKENS: usize = 200_000;
/// Expression nodes in one stage, with every call replaced by the body of its function.
pub const NODES: usize = 200_000;
/// Statements, expressions and calls inside one another, all counted together. A walk of the tree may
/// recurse this deep, so it has about 2 kB of stack for each level.
pub const DEPTH: usize = 500;
/// Loop passes for one vertex or pixel, all loops together.
pub const LOOP_PASSES: usize = 4096;
/// Numbers in all the variables of one stage together, and so in any one value.
pub const COMPONENTS: usize = 65_536;
/// Structs inside structs.
pub const STRUCT_DEPTH: usize = 8;
/// Reading stops after this many faults.
pub const FAULTS: usize = 100;
/// Fields of one struct, parameters of one function or macro, and functions of one name.
pub const MEMBERS: usize = 256;
/// Characters in a name or number, as in WebGL 2.
pub const NAME: usize = 1024;
