//! The usual ways in which a first raycaster's picture differs from ours, in words.

/// The `.cub` wall keys, by the direction one looks in to see the wall, clockwise from north.
pub const WALL_KEYS: [&str; 4] = ["NO", "EA", "SO", "WE"];

/// Walls are indices into [`WALL_KEYS`].
#[derive(Clone, Debug, PartialEq)]
pub enum PictureFault {
    FishEye,
    CorrectedTwice,
    OneCellTooFar,
    EqualAngles,
    OtherCamera {
        plane: f32,
        has_square_pixels: bool,
    },
    MirroredView,
    Turned {
        degrees: u32,
    },
    CornerStart,
    /// Pairs of a wall and the wall whose image it shows.
    SwappedWalls(Vec<(usize, usize)>),
    WrongAxis(Vec<usize>),
    Transposed(Vec<usize>),
    Squashed,
    MirroredTextures(Vec<usize>),
    UpsideDown(Vec<usize>),
    Darkened(Vec<usize>),
    SwappedPlanes,
    SwappedChannels,
}

impl PictureFault {
    pub fn code(&self) -> &'static str {
        match self {
            Self::FishEye => "fish-eye",
            Self::CorrectedTwice => "corrected-twice",
            Self::OneCellTooFar => "one-cell-too-far",
            Self::EqualAngles => "equal-angles",
            Self::OtherCamera { .. } => "other-camera",
            Self::MirroredView => "mirrored-view",
            Self::Turned { .. } => "turned",
            Self::CornerStart => "corner-start",
            Self::SwappedWalls(_) => "swapped-walls",
            Self::WrongAxis(_) => "wrong-axis",
            Self::Transposed(_) => "transposed",
            Self::Squashed => "squashed",
            Self::MirroredTextures(_) => "mirrored-textures",
            Self::UpsideDown(_) => "upside-down",
            Self::Darkened(_) => "darkened",
            Self::SwappedPlanes => "swapped-floor",
            Self::SwappedChannels => "swapped-channels",
        }
    }

    pub fn message(&self) -> String {
        match self {
            Self::FishEye => "walls bulge towards the middle of the picture".into(),
            Self::CorrectedTwice => "walls grow towards the sides of the picture".into(),
            Self::OneCellTooFar => {
                "each wall is drawn one cell too far, so corners do not meet".into()
            }
            Self::EqualAngles => "straight walls bend a little near the sides".into(),
            Self::OtherCamera { plane, .. } => {
                let fov = 2.0 * plane.atan().to_degrees();
                format!("the camera's plane is {plane:.2} long, a view of {fov:.0} degrees")
            }
            Self::MirroredView => "left and right are exchanged in the whole picture".into(),
            Self::Turned { degrees } => format!("the player is turned {degrees} degrees clockwise"),
            Self::CornerStart => "the player stands in the top left corner of the cell".into(),
            Self::SwappedWalls(pairs) => {
                let swap = |&(wall, shown): &(usize, usize)| {
                    format!(
                        "{} shows the image of {}",
                        WALL_KEYS[wall], WALL_KEYS[shown]
                    )
                };
                pairs.iter().map(swap).collect::<Vec<String>>().join(", ")
            }
            Self::WrongAxis(walls) => {
                format!("only an edge of the image shows on {}", keys_of(walls))
            }
            Self::Transposed(walls) => {
                format!(
                    "the image's rows and columns are exchanged on {}",
                    keys_of(walls)
                )
            }
            Self::Squashed => {
                "on a wall that is higher than the picture, the texture starts at the clamped row"
                    .into()
            }
            Self::MirroredTextures(walls) => format!("the image is mirrored on {}", keys_of(walls)),
            Self::UpsideDown(walls) => format!("the image is upside down on {}", keys_of(walls)),
            Self::Darkened(walls) => format!("the image is half as bright on {}", keys_of(walls)),
            Self::SwappedPlanes => "the floor has the ceiling's colour, and the reverse".into(),
            Self::SwappedChannels => "red and blue are exchanged".into(),
        }
    }

    pub fn hint(&self) -> String {
        let hint = match self {
            Self::FishEye => {
                "divide by perpWallDist, not by the ray's length: multiply that length by the \
                 cosine of the ray's angle from the view's"
            }
            Self::CorrectedTwice => "perpWallDist needs no cosine: it is perpendicular already",
            Self::OneCellTooFar => {
                "deltaDist was not subtracted: the DDA's last step has added it, so \
                 perpWallDist = sideDist - deltaDist"
            }
            Self::EqualAngles => {
                "space the rays evenly along the camera plane, not by angle: \
                 rayDir = dir + plane * cameraX"
            }
            Self::OtherCamera {
                plane,
                has_square_pixels,
            } => {
                let option = if *has_square_pixels {
                    format!("--fov {:.2}", 2.0 * plane.atan().to_degrees())
                } else {
                    format!("--plane {plane:.3}")
                };
                return format!("that is no fault; compare with `{option}`");
            }
            Self::MirroredView => "y runs down the map, so plane = (-dirY, dirX) * its length",
            Self::Turned { .. } => "y runs down the map, so N is dir = (0, -1) and E is (1, 0)",
            Self::CornerStart => "add 0.5 to the start's column and row",
            Self::SwappedWalls(_) => {
                "here NO is what one sees looking north; some teams take it for the face that \
                 points north, which swaps both pairs"
            }
            Self::WrongAxis(_) => {
                "wallX is taken from the other coordinate: it is posY + perpWallDist * rayDirY if \
                 side == 0, and posX + perpWallDist * rayDirX if side == 1, less its whole part"
            }
            Self::Transposed(_) => "a texel is at texY * texWidth + texX",
            Self::Squashed => {
                "clamp drawStart and drawEnd, but not lineHeight: step = texHeight / lineHeight, \
                 and texPos = (drawStart - h / 2 + lineHeight / 2) * step"
            }
            Self::MirroredTextures(_) => {
                "texX = texWidth - texX - 1 if side == 0 and rayDirX < 0, or side == 1 and \
                 rayDirY > 0; tutorials whose y runs up have the other two"
            }
            Self::UpsideDown(_) => "texY is 0 at the wall's top",
            Self::Darkened(_) => "that is no fault; tutorials shade one side, and we shade none",
            Self::SwappedPlanes => "C is above the horizon, and F below it",
            Self::SwappedChannels => "a MiniLibX colour is red << 16 | green << 8 | blue",
        };
        hint.into()
    }
}

pub fn keys_of(walls: &[usize]) -> String {
    let keys: Vec<&str> = walls.iter().map(|&wall| WALL_KEYS[wall]).collect();
    keys.join(", ")
}
