//! The card that stands while a match is started or joined, and that says why if that fails.

use cub3d_net::{Guest, Introduction, Link};
use cub3d_ui::Card;

use super::{Admission, MatchStatus, send_all, sentence};
use crate::clock::Clock;
use crate::protocol::{
    HostRequest, NetReply, NetRequest, Reply, Request, ServiceRequest, WindowRequest,
};
use crate::screen::{Effect, Message, MessageResult, Screen, ScreenContext};
use crate::shortcuts::{Intent, ScreenKind};

enum Stage {
    /// The match is being started on this computer.
    Starting(Introduction),
    Connecting(Box<Admission>),
    Failed(String),
    /// The connection has been handed on to the match's screen.
    Done,
}

pub(crate) struct Joining {
    stage: Stage,
    clock: Clock,
}

impl Joining {
    fn at(stage: Stage) -> Effect {
        let clock = Clock::default();
        Effect::push(Self { stage, clock })
    }

    pub fn connect(link: Link, introduction: Introduction) -> Vec<Effect> {
        let (stage, effects) = connecting(link.clone(), link, introduction);
        [Self::at(stage)].into_iter().chain(effects).collect()
    }

    pub fn host(request: HostRequest, context: &ScreenContext) -> Vec<Effect> {
        let introduction = Introduction {
            name: context.settings.name.clone().unwrap_or_default(),
            ..Introduction::default()
        };
        let start = Effect::net(NetRequest::Host(request.into()));
        vec![Self::at(Stage::Starting(introduction)), start]
    }

    fn fail(&mut self, reason: String) -> Vec<Effect> {
        self.stage = Stage::Failed(reason);
        vec![Effect::net(NetRequest::HangUp)]
    }

    fn take_reply(&mut self, reply: NetReply, context: &ScreenContext) -> Vec<Effect> {
        match (reply, std::mem::replace(&mut self.stage, Stage::Done)) {
            (_, failed @ Stage::Failed(_)) => {
                self.stage = failed;
                Vec::new()
            }
            (NetReply::Hosting(hosting), Stage::Starting(introduction)) => {
                let copy = WindowRequest::Copy(hosting.link.to_string());
                let (stage, mut effects) = connecting(hosting.own_link, hosting.link, introduction);
                self.stage = stage;
                effects.push(Effect::say(
                    "The link is on the clipboard. Send it to the others",
                ));
                effects.push(Effect::Request(Request::Window(copy)));
                effects
            }
            (NetReply::Received(bytes), Stage::Connecting(mut admission)) => {
                if let Err(reason) = admission.guest.receive(&bytes) {
                    return self.fail(reason);
                }
                if admission.guest.confirmed().is_some() {
                    return admission.begin(context);
                }
                self.stage = Stage::Connecting(admission);
                Vec::new()
            }
            (NetReply::Closed(reason), _) => self.fail(reason),
            (_, stage) => {
                self.stage = stage;
                Vec::new()
            }
        }
    }
}

/// Connects by `own_link`. `link` is the one to hand out; only the host's two differ.
fn connecting(own_link: Link, link: Link, introduction: Introduction) -> (Stage, Vec<Effect>) {
    let mut guest = Guest::new(own_link.secret, introduction);
    let is_host = own_link != link;
    let connect = Effect::net(NetRequest::Connect(own_link));
    let effects = [connect].into_iter().chain(send_all(&mut guest)).collect();
    let admission = Admission {
        guest,
        link,
        is_host,
    };
    (Stage::Connecting(admission.into()), effects)
}

impl Screen for Joining {
    fn place(&self) -> ScreenKind {
        ScreenKind::HelpCard
    }

    fn receive(&mut self, message: Message, context: &ScreenContext) -> MessageResult {
        match message {
            Message::Reply(Reply::Net(reply)) => Ok(self.take_reply(reply, context)),
            Message::Intent(Intent::LeaveMatch) => Ok(vec![Effect::Close]),
            other => Err(other),
        }
    }

    fn advance(&mut self, context: &ScreenContext) -> Vec<Effect> {
        let Stage::Connecting(admission) = &mut self.stage else {
            return Vec::new();
        };
        let mut ticks = 0..self.clock.advance(context.now);
        match ticks.try_for_each(|_| admission.guest.wait()) {
            Ok(()) => Vec::new(),
            Err(reason) => self.fail(reason),
        }
    }

    fn match_status(&self) -> Option<MatchStatus> {
        let mut status = MatchStatus::default();
        match &self.stage {
            Stage::Connecting(admission) => status.link = Some(admission.link.clone()),
            Stage::Failed(reason) => status.ending = Some(reason.clone()),
            Stage::Starting(_) | Stage::Done => {}
        }
        Some(status)
    }

    fn close(&mut self, _: &ScreenContext) -> Vec<ServiceRequest> {
        let is_connected = !matches!(self.stage, Stage::Done);
        Vec::from_iter(is_connected.then_some(ServiceRequest::Net(NetRequest::HangUp)))
    }

    fn card(&self, context: &ScreenContext) -> Option<Card> {
        let (heading, prose) = match &self.stage {
            Stage::Failed(reason) => ("No game", sentence(reason)),
            Stage::Connecting(admission) if !admission.is_host => {
                ("Joining", admission.link.authority.clone())
            }
            _ => ("Starting", String::new()),
        };
        Some(Card {
            heading: Some(heading.into()),
            prose,
            prompt: (context.keys_at(self.place())).prompt(&[(Intent::Back, "goes back")]),
            ..Card::default()
        })
    }

    fn buttons(&self, _: &ScreenContext) -> Vec<(Intent, &'static str)> {
        vec![(Intent::Back, "Back")]
    }
}
