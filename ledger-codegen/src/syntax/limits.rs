//! How much the parser accepts. Later passes and rustc recurse over what it gives them, so these
//! are what keeps their stacks small.

/// Lines in one file.
pub const LINES: usize = 1_000_000;
/// Bytes in one line.
pub const LINE_BYTES: usize = 65_536;
/// Characters in one name.
pub const NAME_LENGTH: usize = 200;
/// Brackets, calls, `if`, `not` and `-` inside one another, in an expression.
pub const EXPRESSION_NESTING: usize = 32;
/// Operators in one expression. Each argument of `min` or `max` after the first is one.
pub const OPERATORS: usize = 200;
/// `if`, `for` and `repeat` blocks inside one another.
pub const BLOCK_NESTING: usize = 32;
/// `else if` lines in one chain, with those of the chains that it is inside.
pub const ELSE_IFS: usize = 100;
/// Errors reported for one file, before the rest of it is given up.
pub const ERRORS: usize = 200;
