//! How a match stands, in words: the ranking, the scoreboard and the line of status.

use std::cmp::Reverse;

use cub3d_game::shooter::matches::{INTERMISSION_TIME, Match};
use cub3d_game::{Game, Mode, Outcome, Player, PlayerId, TICKS_PER_SECOND, minutes_and_seconds};
use cub3d_net::Member;
use cub3d_ui::{ScoreRow, Scoreboard};

use super::feed::color_of;

pub(super) struct Scores<'a> {
    game: &'a Game,
    state: &'a Match,
    members: &'a [Member],
}

impl<'a> Scores<'a> {
    pub fn of(game: &'a Game, members: &'a [Member]) -> Option<Self> {
        let state = game.state.shooter()?.match_state.as_ref()?;
        Some(Self {
            game,
            state,
            members,
        })
    }

    fn is_deathmatch(&self) -> bool {
        self.state.mode == Mode::Deathmatch
    }

    /// Whether the level or the round is over.
    pub fn is_final(&self) -> bool {
        self.game.outcome() != Outcome::Playing || self.state.intermission.is_some()
    }

    fn points(&self, player: &Player) -> i64 {
        if self.is_deathmatch() {
            player.frags().into()
        } else {
            player.kills().into()
        }
    }

    fn points_word(&self) -> &'static str {
        if self.is_deathmatch() {
            "Frags"
        } else {
            "Kills"
        }
    }

    /// Those who play, best first.
    fn ranking(&self) -> Vec<(&'a Member, &'a Player)> {
        let players = self.game.players();
        let seated = self
            .members
            .iter()
            .filter_map(|it| Some((it, &players[it.seat?.index()])));
        let mut ranking = Vec::from_iter(seated);
        ranking.sort_by_key(|(_, player)| (Reverse(self.points(player)), player.deaths()));
        ranking
    }

    fn watchers(&self) -> impl Iterator<Item = &'a Member> + use<'a> {
        self.members.iter().filter(|member| member.seat.is_none())
    }

    /// Everyone, each with their score in words.
    pub fn listed(&self) -> Vec<(Member, String)> {
        let in_words = |(member, player): (&Member, &Player)| {
            let (word, points) = (self.points_word(), self.points(player));
            (
                member.clone(),
                format!("{word} {points}, deaths {}", player.deaths()),
            )
        };
        let watchers = self.watchers().map(|it| (it.clone(), "Watching".into()));
        let mut listed = Vec::from_iter(self.ranking().into_iter().map(in_words).chain(watchers));
        // A menu's entries must not change places under the pointer.
        listed.sort_by_key(|(member, _)| member.id);
        listed
    }

    /// A deathmatch player's frags and place, and the time that is left.
    pub fn status(&self, seat: PlayerId) -> String {
        if !self.is_deathmatch() {
            return String::new();
        }
        let frags = self.game.players()[seat.index()].frags();
        let ranking = self.ranking();
        let place = 1 + ranking.iter().filter(|(_, it)| it.frags() > frags).count();
        let ending = ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th");
        let mut parts = vec![match self.state.options.frags {
            0 => format!("Frags {frags}"),
            limit => format!("Frags {frags} of {limit}"),
        }];
        parts.extend((ranking.len() > 1).then(|| format!("{place}{ending}")));
        parts.extend(self.state.time_left().map(minutes_and_seconds));
        parts.join("  \u{b7}  ")
    }

    fn heading(&self) -> String {
        let title = self.game.level.title();
        match &self.ranking()[..] {
            _ if !self.is_final() => title,
            _ if !self.is_deathmatch() => format!("{title} is won"),
            [(_, first), (_, second), ..] if first.frags() == second.frags() => "A draw".into(),
            [(winner, _), ..] => format!("{} wins", winner.name),
            [] => title,
        }
    }

    fn footer(&self) -> String {
        let time = minutes_and_seconds(self.state.round_time.into());
        let mut parts = vec![match (self.state.intermission, self.game.state.shooter()) {
            (Some(ticks), _) => {
                let seconds = INTERMISSION_TIME
                    .saturating_sub(ticks)
                    .div_ceil(TICKS_PER_SECOND);
                format!("The next round starts in {seconds}")
            }
            (_, Some(shooter)) if !self.is_deathmatch() => {
                let (kills, secrets) = (shooter.kills, shooter.secrets);
                format!(
                    "Time {time}, kills {} of {}, secrets {} of {}",
                    kills.done, kills.total, secrets.done, secrets.total
                )
            }
            _ => format!("Time {time}"),
        }];
        let watchers = Vec::from_iter(self.watchers().map(|it| &it.name[..]));
        parts.extend((!watchers.is_empty()).then(|| format!("Watching: {}", watchers.join(", "))));
        parts.join(". ")
    }

    pub fn board(&self, seat: Option<PlayerId>) -> Scoreboard {
        let row = |(member, player): (&Member, &Player)| ScoreRow {
            name: member.name.clone() + if member.is_bot { " (bot)" } else { "" },
            color: color_of(member),
            numbers: [self.points(player), player.deaths().into()],
            is_own: member.seat == seat,
        };
        let ending = self.game.level.mission().ending.clone();
        Scoreboard {
            heading: self.heading(),
            prose: ending
                .filter(|_| self.game.outcome() == Outcome::Won)
                .unwrap_or_default(),
            columns: [self.points_word(), "Deaths"],
            rows: self.ranking().into_iter().map(row).collect(),
            footer: self.footer(),
        }
    }
}
