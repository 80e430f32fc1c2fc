//! Keeps the deck in step with the findings and the real games.

use shakmaty::{Chess, Position};

use super::TutorContext;
use crate::analysis::publish::Proof;
use crate::base::diagnostic::Result;
use crate::chess::notation;
use crate::facts::Page;
use crate::pipeline::graph::history;
use crate::pipeline::graph::steps::{Publish, Scope};
use crate::storage::tutor::CARDS;
use crate::tutor::cards::{Card, Deck, Prompt, no_card};
use crate::tutor::schedule::{Grade, Schedule};
use crate::words::{Account, Reader, Telling, Voice};

impl TutorContext {
    /// As it is stored.
    pub fn deck(&self) -> Result<Deck> {
        Ok(self.files.read(CARDS)?.unwrap_or_default())
    }

    fn change_deck<R>(&self, change: impl FnOnce(&mut Deck) -> Result<R>) -> Result<R> {
        self.files.change(CARDS, || Ok(Deck::default()), change)
    }

    pub fn card(&self, title: String, prompt: Prompt) -> Card {
        Card::new(title, prompt, self.now(), self.real_games().next().and_then(|game| game.started))
    }

    /// Gives each page a card, retires those of dropped ones, and makes those due whose mistake has come back.
    pub fn sync(&self) -> Result<Deck> {
        let (findings, old) = (self.findings_cards()?, self.deck()?);
        let pins = &self.snapshot.inputs.pins;
        let is_dropped = |id: &str| pins.iter().any(|pin| pin.drop && pin.names(id));
        let update = |deck: &mut Deck| {
            deck.retire(is_dropped);
            let printed =
                findings.iter().filter(|it| !it.finding.as_deref().is_some_and(is_dropped));
            printed.for_each(|card| deck.follow(card.clone()));
            for card in &mut deck.cards {
                let page = self
                    .snapshot
                    .findings()
                    .iter()
                    .filter(|page| Some(&page.id) == card.finding.as_ref());
                let members: Vec<&str> =
                    page.flat_map(|page| &page.members).map(|it| &*it.game.0).collect();
                card.watch(self.real_games(), &members, self.now());
            }
            deck.clone()
        };
        // Looking at the cards should need no disk to write to.
        if update(&mut old.clone()) == old {
            Ok(old)
        } else {
            self.change_deck(|deck| Ok(update(deck)))
        }
    }

    fn findings_cards(&self) -> Result<Vec<Card>> {
        if self.snapshot.inputs.scout || self.snapshot.findings().is_empty() {
            return Ok(Vec::new());
        }
        let graph = self.snapshot.graph()?;
        let traces = &graph.store().traces;
        let published =
            history::outlines(traces).find_map(|it| it.value(traces, Publish(Scope::default())));
        let proofs = published.map(|it| it.proofs).unwrap_or_default();
        let reader = self.reader()?;
        let card = |page: &Page| {
            let (answer, played) =
                (page.recommended.clone(), Some(page.habitual.clone()).filter(|it| !it.is_empty()));
            let head = Prompt { fen: page.fen.clone(), answer, played, text: page.idea.clone() };
            let mut card = self.card(page.title.clone(), head);
            card.prompts.extend(
                proofs
                    .iter()
                    .filter(|it| it.id == page.id)
                    .flat_map(|proof| look_alikes(page, proof, reader)),
            );
            Card { finding: Some(page.id.clone()), schedule: Schedule::at_once(self.now()), ..card }
        };
        Ok(self.snapshot.findings().iter().map(card).collect())
    }

    /// The deck's card for that position, and whether it is new. With `is_slip`, an old one falls due.
    pub fn add_card(&self, card: Card, is_slip: bool) -> Result<(Card, bool)> {
        self.change_deck(|deck| {
            let game = card.game.clone();
            let (kept, is_new) = deck.add(card);
            if is_slip && !is_new && kept.game != game {
                kept.schedule = kept.schedule.relapsed(self.now());
            }
            Ok((kept.clone(), is_new))
        })
    }

    /// With `seen`, the number of its reviews as it was shown, one made elsewhere since then stands.
    pub fn review(&self, id: &str, grade: Grade, seen: Option<usize>) -> Result<Card> {
        self.change_deck(|deck| {
            let card = deck.get_mut(id).ok_or_else(no_card)?;
            if seen.is_none_or(|seen| seen == card.reviews.len()) {
                card.review(grade, self.now());
            }
            Ok(card.clone())
        })
    }
}

/// The finding's other positions in which the engine chose the page's move too.
fn look_alikes(page: &Page, proof: &Proof, reader: Reader) -> Vec<Prompt> {
    let (head, mut prompts) = (&proof.finding.head.choice.position, Vec::<Prompt>::new());
    let mut seen = vec![head];
    for member in &proof.finding.members {
        let position: Chess = member.choice.position.position_at(member.ply);
        let answer =
            member.verdict.best.to_move(&position).map(|best| notation::san(&position, best));
        if answer.as_ref() == Some(&page.recommended)
            && let Some(cause) = &member.verdict.cause
            && !seen.contains(&&member.choice.position)
        {
            seen.push(&member.choice.position);
            let account = Account::against(&position, None, cause, member.verdict.class);
            let text = Voice::new(position.turn(), reader).tell(&account, Telling::default());
            let text = format!("In your game you played {} here. {text}", member.san);
            let (fen, played) = (notation::fen(&position), Some(member.san.clone()));
            prompts.push(Prompt { fen, answer: page.recommended.clone(), played, text });
        }
    }
    prompts
}
