//! The latest kills, chat and notices of a match, in words.

use std::collections::VecDeque;
use std::time::Duration;

use cub3d_engine::view::pen::{MUTED, TEXT};
use cub3d_engine::view::player_color;
use cub3d_format::Weapon;
use cub3d_game::PlayerId;
use cub3d_game::shooter::Cause;
use cub3d_net::{Member, News};
use cub3d_render::scene::Color;
use cub3d_ui::ColoredLine;

const MAX_LINES: usize = 5;
const NEWS_TIME: Duration = Duration::from_secs(6);
const CHAT_TIME: Duration = Duration::from_secs(14);

/// Each line has the time at which it goes.
#[derive(Default)]
pub(super) struct Feed(VecDeque<(ColoredLine, Duration)>);

pub(super) fn color_of(member: &Member) -> Color {
    member.seat.map_or(MUTED, player_color)
}

pub(super) fn name_in_seat(members: &[Member], seat: PlayerId) -> String {
    let member = members.iter().find(|member| member.seat == Some(seat));
    member.map_or("Someone".into(), |member| member.name.clone())
}

fn obituary(victim: PlayerId, cause: Cause, members: &[Member]) -> ColoredLine {
    let name = |seat: PlayerId| (name_in_seat(members, seat), player_color(seat));
    let words = |text: &str| (format!(" {text} "), TEXT);
    match cause {
        Cause::Enemy(_) => vec![name(victim), words("was slain")],
        Cause::Floor => vec![name(victim), words("stood in the wrong place")],
        _ if cause.player() == Some(victim) => {
            vec![name(victim), words("stood too near the blast")]
        }
        Cause::Barrel(killer) => vec![name(killer), words("set off a barrel beside"), name(victim)],
        Cause::Weapon(killer, weapon) => {
            let verb = match weapon {
                Weapon::Fist => "punched out",
                Weapon::Shotgun => "blasted",
                Weapon::Crossbow => "skewered",
                Weapon::Launcher => "blew up",
                Weapon::Repeater => "riddled",
                _ => "shot",
            };
            vec![name(killer), words(verb), name(victim)]
        }
    }
}

impl Feed {
    pub fn add(&mut self, news: News, members: &[Member], now: Duration) {
        let (line, time) = match news {
            News::Notice(text) => (vec![(text, MUTED)], NEWS_TIME),
            News::Death(victim, cause) => (obituary(victim, cause, members), NEWS_TIME),
            News::Chat(id, text) => {
                let speaker = members.iter().find(|member| member.id == id);
                let name = speaker.map(|it| (format!("{}: ", it.name), color_of(it)));
                (name.into_iter().chain([(text, TEXT)]).collect(), CHAT_TIME)
            }
        };
        self.0.retain(|&(_, end)| now < end);
        // The line that would go first makes room, so a busy fight does not push chat out.
        let soonest = (0..self.0.len()).min_by_key(|&index| self.0[index].1);
        if let Some(index) = soonest.filter(|_| self.0.len() == MAX_LINES) {
            self.0.remove(index);
        }
        self.0.push_back((line, now + time));
    }

    pub fn lines(&self, now: Duration) -> Vec<ColoredLine> {
        let current = self.0.iter().filter(|&&(_, end)| now < end);
        current.map(|(line, _)| line.clone()).collect()
    }
}
