//! Starting, playing and closing the tutor's games.

use std::sync::atomic::Ordering;

use fastrand::Rng;
use shakmaty::{Chess, Position};

use super::TutorContext;
use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::Token;
use crate::chess::{Scoresheet, Side, notation};
use crate::engine::{Choice, Level, Opponent};
use crate::facts::{Page, Status};
use crate::games::Name;
use crate::play::{Action, Match, Person, Refusal, Seat};
use crate::storage::tutor::{JOURNAL, game_file};
use crate::tutor::cards::Card;
use crate::tutor::coach::Note;
use crate::tutor::game::{Sparring, Tutored};
use crate::tutor::journal::Journal;
use crate::tutor::sparring::Opponents;

/// What a new game is to be. What is left out suits the player.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub level: Option<Level>,
    pub color: Option<Side>,
    pub start: Option<Chess>,
    /// With the finding to steer for, if the player has chosen one.
    pub spar: Option<Option<String>>,
    pub assisted: bool,
}

fn no_game() -> Diagnostic {
    Diagnostic::new("there is no game with that id").hint("start one")
}

impl TutorContext {
    pub fn level(&self) -> Result<Level> {
        Ok(self.journal()?.level_for(self.rating()?))
    }

    pub fn set_level(&self, level: Level) -> Result<()> {
        self.files.change(
            JOURNAL,
            || Ok(Journal::default()),
            |journal| {
                journal.level = Some(level);
                Ok(())
            },
        )
    }

    pub fn start(&mut self, setup: Setup) -> Result<Tutored> {
        self.engines.first_station()?;
        let target = setup
            .spar
            .as_ref()
            .map(|id| self.target(id.as_deref(), setup.color))
            .transpose()?
            .flatten();
        // The colours take turns, and a newcomer begins with White.
        let usual =
            if self.journal()?.games().count() % 2 == 0 { Side::White } else { Side::Black };
        let on_move = setup.start.as_ref().map(|start| start.turn().into());
        let side = target.map(|page| page.color).or(setup.color).or(on_move).unwrap_or(usual);
        let sparring = setup
            .spar
            .map(|_| Sparring { finding: target.map(|page| page.id.clone()), real: Vec::new() });
        if sparring.is_some() && self.opponents(side, None).is_empty() {
            return Err(Diagnostic::new(format!("sparring needs real games of yours with {side}"))
                .hint("add your account to player.toml or files to games/, and run `pirc build`"));
        }
        let own = Seat::Taken { name: Name::new("Player"), by: Some(Person::Owner) };
        let other = Seat::Computer { level: setup.level.map_or_else(|| self.level(), Ok)? };
        let seats = if side == Side::White { [own, other] } else { [other, own] };
        let sheet = Scoresheet::new(setup.start.unwrap_or_default());
        let game =
            Match::new(Token::random()?, self.now(), sheet, seats).map_err(|it| it.explain())?;
        let game = Tutored {
            game,
            side,
            notes: Vec::new(),
            sparring,
            assisted: setup.assisted,
            closed: false,
        };
        self.files.change(&game_file(game.id()), || Ok(game.clone()), |game| Ok(game.clone()))
    }

    /// The chosen finding, or one that is not yet fixed, as often as it has games.
    fn target(&self, id: Option<&str>, color: Option<Side>) -> Result<Option<&Page>> {
        let all = self.snapshot.findings();
        let Some(id) = id else {
            let open = all.iter().filter(|it| {
                it.trend.status != Status::Fixed && color.is_none_or(|color| color == it.color)
            });
            return Ok(fastrand::choice(Vec::from_iter(
                open.flat_map(|page| page.members.iter().map(move |_| page)),
            )));
        };
        let numbered = id.parse::<usize>().ok().and_then(|number| all.get(number.checked_sub(1)?));
        numbered.or(all.iter().find(|page| page.id == id)).map(Some).ok_or_else(|| {
            Diagnostic::new(format!("`{id}` is not a finding of the last brochure"))
                .hint("`pirc progress` lists their ids")
        })
    }

    pub fn opponents(&self, side: Side, target: Option<&Page>) -> Opponents {
        Opponents::of(self.real_games(), side, target)
    }

    /// The finding that a sparring game steers for.
    pub fn sparred_for(&self, game: &Tutored) -> Option<&Page> {
        let id = game.sparring.as_ref()?.finding.as_ref()?;
        self.snapshot.findings().iter().find(|page| page.id == *id)
    }

    pub fn game(&self, id: &str) -> Result<Tutored> {
        self.files.read(&checked(id)?)?.ok_or_else(no_game)
    }

    /// The last to be touched comes first. A damaged file is passed over, since the snapshot has told of it.
    fn games(&self) -> Result<impl Iterator<Item = Tutored>> {
        Ok(self.files.games()?.into_iter().filter_map(|file| self.files.read(&file).ok()?))
    }

    /// The one that an assistant leads.
    pub fn assisted(&self) -> Result<Option<Tutored>> {
        Ok(self.games()?.find(|game| game.assisted))
    }

    /// One to go on with. Sparring may be left at any time.
    pub fn unfinished(&self) -> Result<Option<Tutored>> {
        Ok(self.games()?.find(|game| !game.assisted && !game.closed && game.sparring.is_none()))
    }

    pub fn change_game(
        &self,
        id: &str,
        change: impl FnOnce(&mut Tutored) -> Result<(), Refusal>,
    ) -> Result<Tutored> {
        self.files.change(
            &checked(id)?,
            || Err(no_game()),
            |game: &mut Tutored| {
                change(game).map_err(|refusal| refusal.explain())?;
                (game.game.revision, game.game.updated) = (game.game.revision + 1, self.now());
                game.closed &= game.game.end.is_some();
                Ok(game.clone())
            },
        )
    }

    /// Does nothing to a game that has moved on since it was `seen`.
    pub fn act(&self, seen: &Tutored, action: &Action, note: Option<&Note>) -> Result<Tutored> {
        self.change_game(seen.id(), |game| {
            if game.game.sheet != seen.game.sheet {
                return Err(Refusal::Stale);
            }
            game.game.act(&Person::Owner, None, action)?;
            game.notes.extend(note.cloned());
            let plies = game.game.sheet.plies();
            game.sparring.iter_mut().for_each(|it| it.real.retain(|&ply| ply < plies));
            Ok(())
        })
    }

    /// The opponent's move, or its answer to an offer.
    pub fn reply(&mut self, seen: &Tutored) -> Result<Tutored> {
        let Some((_, level)) = seen.game.computer_is_due() else {
            return Err(if seen.game.end.is_some() {
                Refusal::Over.explain()
            } else {
                Diagnostic::new("it is the player's turn")
            });
        };
        let sheet = &seen.game.sheet;
        let sparring = seen.sparring.as_ref().filter(|_| seen.game.offer.is_none());
        let real = sparring.and_then(|_| {
            self.opponents(seen.side, self.sparred_for(seen))
                .choose(sheet.position(), &mut Rng::new())
        });
        let choice = match real {
            Some(played) => Choice { played, score: None },
            None => {
                let mut opponent = self
                    .opponent
                    .take()
                    .map_or_else(|| self.engines.first_station().map(Opponent::new), Ok)?;
                let choice =
                    opponent.choose(sheet, level, &|| self.stop.load(Ordering::Relaxed))?;
                self.opponent = Some(opponent);
                choice
            }
        };
        self.change_game(seen.id(), |game| {
            if game.game.revision != seen.game.revision {
                return Err(Refusal::Stale);
            }
            game.sparring.iter_mut().for_each(|it| it.real.extend(real.map(|_| sheet.plies())));
            game.game.computer_acts(choice)
        })
    }

    /// Judges the player's moves that have no note yet.
    pub fn annotate(&mut self, game: &Tutored) -> Result<Tutored> {
        let ((positions, moves), mut notes) = (game.game.sheet.path(), Vec::new());
        for (ply, (position, &played)) in positions.iter().zip(&moves).enumerate() {
            let (fen, san) = (notation::fen(position), notation::san(position, played));
            if Side::from(position.turn()) == game.side
                && !game.notes.iter().any(|it| it.fen == fen && it.played == san)
            {
                notes.push(self.judge(&game.game.sheet.until(ply), played)?);
            }
        }
        if notes.is_empty() {
            return Ok(game.clone());
        }
        self.change_game(game.id(), |game| {
            game.notes.extend(notes);
            Ok(())
        })
    }

    /// The deck's card for a mistake, and whether it is new.
    pub fn remember(&self, game: &Tutored, note: &Note, is_slip: bool) -> Result<(Card, bool)> {
        let card = self.card(format!("Instead of {}", note.numbered()), note.prompt());
        self.add_card(Card { game: Some(game.id().to_owned()), ..card }, is_slip)
    }

    pub fn cards_of(&self, game: &Tutored) -> Result<Vec<(Card, bool)>> {
        game.notes
            .iter()
            .filter(|note| note.deserves_card())
            .map(|note| self.remember(game, note, false))
            .collect()
    }

    /// Saves a game's PGN, cards and figures, and gives the PGN's file.
    ///
    /// Each step can be repeated, so one that was cut off is simply done again.
    pub fn close(&mut self, game: &Tutored) -> Result<(Tutored, String)> {
        let (game, rating) = (self.annotate(game)?, self.rating()?);
        self.cards_of(&game)?;
        self.files.change(
            JOURNAL,
            || Ok(Journal::default()),
            |journal| {
                // A game that ends before a move is none.
                if !game.notes.is_empty() {
                    let rating = Some(rating).filter(|_| game.sparring.is_none());
                    journal.enter_game(game.id(), game.report(), rating, self.now());
                }
                Ok(())
            },
        )?;
        let name = format!("{}-{}", game.game.created.strftime("%F"), &game.id()[..6]);
        let file = self.files.save_pgn(&name, &game.replay().pgn(None))?;
        let closed = self.change_game(game.id(), |game| {
            game.closed = true;
            Ok(())
        })?;
        Ok((closed, file))
    }
}

/// An id becomes a file's name, so it must be one that was given out.
fn checked(id: &str) -> Result<String> {
    let is_token = id.len() == 32 && id.bytes().all(|it| it.is_ascii_hexdigit());
    is_token.then(|| game_file(id)).ok_or_else(no_game)
}
