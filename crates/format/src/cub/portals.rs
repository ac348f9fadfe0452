//! Pairing up portals. A faulty portal becomes a plain wall.

use glam::IVec2;

use super::definition::WallKind;
use super::legend::Legend;
use super::pieces::Pieces;
use super::rows::{CubRows, FloorPlan};
use crate::finding::{Code, Note};
use crate::grid::SIDES;
use crate::portal::{Portal, PortalEnd};
use crate::report::Findings;
use crate::zones::{Zone, Zones};

/// One more than a pair, which is enough to tell that there are too many.
const MAX_KEPT: usize = 3;

/// What is wrong with a pair, and at which of its cells.
struct PairFault {
    cell: IVec2,
    note: Note,
}

/// The inputs for validating portals.
pub(super) struct Pairing<'a> {
    pub plan: &'a FloorPlan,
    pub zones: &'a Zones,
    pub pieces: &'a Pieces,
    /// If false, a height mismatch may follow from a fault that is already reported.
    pub has_valid_zones: bool,
}

impl Pairing<'_> {
    /// Returns a portal in each direction for every valid pair.
    pub fn pair_up(
        &self,
        legend: &Legend<'_>,
        rows: &CubRows<'_>,
        findings: &mut Findings,
    ) -> Vec<Portal> {
        let mut report =
            |PairFault { cell, note }| findings.add(Code::Portal, || rows.point_at(cell, note));
        let mut portals = Vec::new();
        for (character, cells) in find(self.plan, legend) {
            let [one, other] = match portal_ends(character, &cells, self.plan) {
                Ok(portal_ends) => portal_ends,
                // A neighbouring tile may have been a wall, if its clause was dropped.
                Err(_) if legend.has_faults => continue,
                Err(flaw) => {
                    report(flaw);
                    continue;
                }
            };
            match compare_heights([one, other], self) {
                Ok(()) => {
                    let ways = [(one, other), (other, one)];
                    portals.extend(ways.map(|(entrance, exit)| Portal { entrance, exit }));
                }
                Err(flaw) if self.has_valid_zones => report(flaw),
                Err(_) => {}
            }
        }
        portals
    }
}

impl PairFault {
    fn new(cell: IVec2, message: impl Into<String>, hint: &str) -> Self {
        Self {
            cell,
            note: Note::new(message, hint),
        }
    }
}

/// The first few cells of each portal's character that is in the map.
fn find(plan: &FloorPlan, legend: &Legend<'_>) -> Vec<(char, Vec<IVec2>)> {
    let mut found: [Option<Vec<IVec2>>; 128] = [const { None }; 128];
    for definition in &legend.definitions {
        if definition.wall_kind == WallKind::Portal {
            found[definition.character as usize] = Some(Vec::new());
        }
    }
    if found.iter().all(Option::is_none) {
        return Vec::new();
    }
    for (cell, character) in plan.characters.iter() {
        if let Some(cells) = &mut found[usize::from(character)]
            && cells.len() < MAX_KEPT
        {
            cells.push(cell);
        }
    }
    let characters = ('\0'..).zip(found);
    characters
        .filter_map(|(character, cells)| Some((character, cells?)))
        .filter(|(_, cells)| !cells.is_empty())
        .collect()
}

fn portal_ends(
    character: char,
    cells: &[IVec2],
    plan: &FloorPlan,
) -> Result<[PortalEnd; 2], PairFault> {
    match *cells {
        [one, other] => Ok([portal_end(one, plan)?, portal_end(other, plan)?]),
        [lone] => {
            let message = format!("the portal `{character}` stands only once");
            let hint = "write it a second time, where it should lead";
            Err(PairFault::new(lone, message, hint))
        }
        _ => {
            let message = format!("the portal `{character}` stands more than twice");
            let hint = "give each pair a character of its own";
            Err(PairFault::new(cells[MAX_KEPT - 1], message, hint))
        }
    }
}

/// The floor's height at a mouth's two ends, from left to right for whoever looks along `looking`.
fn sill(zone: &Zone, mouth: PortalEnd, looking: IVec2) -> [f64; 2] {
    let end = |share: f64| mouth.middle() + looking.perp().as_dvec2() * share;
    [-0.5, 0.5].map(|share| zone.first_headroom(false, end(share)).floor)
}

fn compare_heights(ends: [PortalEnd; 2], pairing: &Pairing<'_>) -> Result<(), PairFault> {
    let [one, other] = ends;
    let ids = ends.map(|end| {
        let of_piece = pairing
            .pieces
            .zone_beside(pairing.plan, end.front(), -end.side);
        of_piece.unwrap_or(pairing.zones.id_at(end.front()))
    });
    let [near, far] = ids.map(|id| pairing.zones.get(id));
    let [near_sill, far_sill] = [sill(near, one, -one.side), sill(far, other, other.side)];
    let deck = |zone: &Zone| zone.deck.as_ref().map(|deck| (deck.bottom, deck.top));
    let is_level = near_sill[0] == near_sill[1] && far_sill[0] == far_sill[1];
    if deck(near) != deck(far) || (!is_level && near_sill != far_sill) {
        let message = "the ramps or the decks in front of this portal and its twin differ";
        let hint = "give both cells the same heights";
        return Err(PairFault::new(other.cell, message, hint));
    }
    if (near_sill, near.ceiling_height) != (far_sill, far.ceiling_height) {
        let message = format!(
            "the heights are {} {} in front of this portal, and {} {} in front of its twin",
            far_sill[0], far.ceiling_height, near_sill[0], near.ceiling_height
        );
        let hint = "give both cells the same heights";
        return Err(PairFault::new(other.cell, message, hint));
    }
    if ids[0] != ids[1] && (near.mover.is_some() || far.mover.is_some()) {
        let message = "the floors in front of this portal and its twin move apart";
        let hint = "put both cells in the same zone";
        return Err(PairFault::new(other.cell, message, hint));
    }
    Ok(())
}

fn portal_end(cell: IVec2, plan: &FloorPlan) -> Result<PortalEnd, PairFault> {
    let is_open = |side: &IVec2| {
        plan.cells
            .get(cell + side)
            .is_some_and(|next| next.along(-*side).is_open())
    };
    let open: Vec<IVec2> = SIDES.into_iter().filter(is_open).collect();
    match open[..] {
        [side] => Ok(PortalEnd { cell, side }),
        _ => {
            let message = format!("this portal has {} open sides", open.len());
            let hint = "a portal needs floor on one side, and on no other";
            Err(PairFault::new(cell, message, hint))
        }
    }
}
