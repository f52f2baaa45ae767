//! Points in space, and the ways in which a game writes them.

use super::Num;

/// A position. A world holds each coordinate within ±1,000,000,000, and in two dimensions `z` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The first coordinate.
    pub x: Num,
    /// The second.
    pub y: Num,
    /// The third.
    pub z: Num,
}

impl Point {
    /// The nearest floats, for drawing.
    pub fn to_f32(self) -> [f32; 3] {
        [self.x, self.y, self.z].map(Num::to_f32)
    }
}

/// A [`Point`], or an array of two or three coordinates: `f32`, `f64`, `i32`, `i64` or [`Num`].
pub trait Coordinates: Copy {
    /// The nearest point, or `None` if a coordinate is a NaN.
    fn to_point(self) -> Option<Point>;
}

impl Coordinates for Point {
    #[inline]
    fn to_point(self) -> Option<Point> {
        Some(self)
    }
}

macro_rules! coordinates {
    ($($($type:ty),* = $convert:expr;)*) => {$($(
        impl Coordinates for [$type; 2] {
            #[inline]
            fn to_point(self) -> Option<Point> {
                Some(Point { x: $convert(self[0])?, y: $convert(self[1])?, z: Num::ZERO })
            }
        }

        impl Coordinates for [$type; 3] {
            #[inline]
            fn to_point(self) -> Option<Point> {
                Some(Point { z: $convert(self[2])?, ..[self[0], self[1]].to_point()? })
            }
        }
    )*)*};
}

coordinates! {
    f32 = |float| Num::nearest(f64::from(float));
    f64 = Num::nearest;
    i32, i64 = |whole| Some(Num::from(whole));
    Num = Some;
}
