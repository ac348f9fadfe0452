//! The spots that jumps pass over, with their neighbours. Many jumps pass each spot, so its data is
//! cached.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::areas::{AreaId, Areas};
use super::ground::{Ground, Stance, StanceId, ZoneHeights};
use crate::spot::Spot;

/// An index into [`SpotGraph::nodes`].
pub(super) type NodeId = usize;

pub(super) struct SpotNode {
    pub stance: Stance,
    pub area: Option<AreaId>,
    /// The spot has a foothold that only a leap from elsewhere gets onto.
    pub has_high_foothold: bool,
    /// The node's range in [`SpotGraph::links`], computed on first use.
    links: Option<Range<usize>>,
}

#[derive(Clone, Copy)]
pub(super) struct SpotLink {
    pub to: NodeId,
    pub is_through_portal: bool,
}

#[derive(Default)]
pub(super) struct SpotGraph {
    pub nodes: Vec<SpotNode>,
    pub links: Vec<SpotLink>,
    /// The nodes of a spot are adjacent.
    ids: FxHashMap<Spot, Range<NodeId>>,
}

impl SpotGraph {
    /// A node for each stance at a spot.
    fn nodes_at(&mut self, spot: Spot, ground: &Ground<'_>, areas: &Areas) -> Range<NodeId> {
        let add = || {
            let first = self.nodes.len();
            for stance in ground.stances(spot) {
                let is_high = |it: ZoneHeights| stance.cannot_jump_onto(it.lowest);
                self.nodes.push(SpotNode {
                    stance,
                    area: areas.of_stance(stance, ground),
                    has_high_foothold: ground.footholds(stance).any(is_high),
                    links: None,
                });
            }
            first..self.nodes.len()
        };
        self.ids.entry(spot).or_insert_with(add).clone()
    }

    /// `None` if no body fits there.
    pub fn node(&mut self, id: StanceId, ground: &Ground<'_>, areas: &Areas) -> Option<NodeId> {
        let mut nodes = self.nodes_at(id.0, ground, areas);
        nodes.find(|&node| self.nodes[node].stance.id() == id)
    }

    /// Indices into [`Self::links`].
    pub fn links_from(&mut self, node: NodeId, ground: &Ground<'_>, areas: &Areas) -> Range<usize> {
        if let Some(links) = &self.nodes[node].links {
            return links.clone();
        }
        let first = self.links.len();
        let stance = self.nodes[node].stance;
        let neighbours = ground.neighbours(stance);
        let portal_twins = ground.portal_twins(stance.spot).map(|twin| (twin, true));
        for (next, is_through_portal) in neighbours.map(|it| (it, false)).chain(portal_twins) {
            let to = self.nodes_at(next, ground, areas);
            self.links.extend(to.map(|to| SpotLink {
                to,
                is_through_portal,
            }));
        }
        self.nodes[node].links = Some(first..self.links.len());
        first..self.links.len()
    }
}
