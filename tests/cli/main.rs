//! The program, run as a user runs it.

mod check;
mod corpus;
mod doctor;
mod draw;
#[cfg(all(target_os = "linux", feature = "editor", feature = "doors"))]
mod editor;
mod learning;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod losses;
#[cfg(all(feature = "editor", feature = "campaign", feature = "so-long"))]
mod making;
#[cfg(all(target_os = "linux", feature = "multiplayer"))]
mod matches;
#[cfg(target_os = "linux")]
mod menus;
mod programs;
mod replay;
#[cfg(feature = "so-long")]
mod so_long;
mod support;
#[cfg(target_os = "linux")]
mod tester;
#[cfg(target_os = "linux")]
mod tester_causes;
#[cfg(target_os = "linux")]
mod tester_play;
mod usage;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod xvfb;
