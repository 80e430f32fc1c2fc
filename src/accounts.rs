//! A server's accounts, and who is signed in. Passwords and sign-ins are kept only as hashes.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, Result};
use crate::base::hash::Token;
use crate::games::Name;
use crate::play::Person;
use crate::storage::Folder;

const FILE: &str = "accounts.json";

pub const SIGN_IN_LASTS: SignedDuration = SignedDuration::from_hours(30 * 24);
/// One more signs the oldest out.
const MOST_SIGN_INS: usize = 20;
pub const INVITATION_LASTS: SignedDuration = SignedDuration::from_hours(14 * 24);
/// One more withdraws the oldest.
const MOST_INVITATIONS: usize = 200;
const SHORTEST_PASSWORD: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Account {
    pub id: Token,
    pub name: Name,
    pub is_owner: bool,
    /// Whether they have a project here, which the owner sees as their coach.
    #[serde(default)]
    pub is_pupil: bool,
    pub created: Timestamp,
    /// Argon2id, as a PHC string.
    password: String,
    /// Oldest first.
    sign_ins: Vec<Pass>,
}

/// A sign-in's cookie, or an invitation's key.
#[derive(Clone, Serialize, Deserialize)]
struct Pass {
    hash: Token,
    expires: Timestamp,
}

impl Pass {
    /// Adds a new one, and forgets those that have expired or are too many.
    fn issue(
        all: &mut Vec<Self>,
        secret: &Token,
        now: Timestamp,
        lasts: SignedDuration,
        most: usize,
    ) {
        all.retain(|it| now < it.expires);
        all.push(Self { hash: Token::of(secret.as_str()), expires: now + lasts });
        all.drain(..all.len().saturating_sub(most));
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Roll {
    accounts: Vec<Account>,
    /// Those that have not been used. Oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    invitations: Vec<Pass>,
    /// The hashes of those that are for a pupil.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    for_pupils: Vec<Token>,
}

/// On what strength somebody registers.
#[derive(Clone, Copy)]
pub enum Admission<'a> {
    /// The owner gets in even where there is no room.
    Owner,
    Open,
    Invitation(&'a str),
}

#[derive(Debug)]
pub enum Denial {
    ShortPassword,
    NameTaken,
    Full,
    /// Or it has been used, or has expired.
    NoInvitation,
    /// Or there is no such account.
    WrongPassword,
    NoAccount,
    Failed(Diagnostic),
}

impl From<Diagnostic> for Denial {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}

impl Account {
    pub fn person(&self) -> Person {
        if self.is_owner { Person::Owner } else { Person::Account(self.id.clone()) }
    }

    pub fn check(&self, password: &str) -> Result<(), Denial> {
        let hash = PasswordHash::new(&self.password).map_err(|_| Denial::WrongPassword)?;
        let checked = Argon2::default().verify_password(password.as_bytes(), &hash);
        checked.map_err(|_| Denial::WrongPassword)
    }
}

fn hashed(password: &str) -> Result<String, Denial> {
    if password.chars().count() < SHORTEST_PASSWORD {
        return Err(Denial::ShortPassword);
    }
    let hash = Argon2::default().hash_password(password.as_bytes());
    Ok(hash
        .map_err(|error| Diagnostic::new(format!("cannot hash a password: {error}")))?
        .to_string())
}

pub struct Accounts {
    folder: Folder,
    most: usize,
    roll: RwLock<Arc<Roll>>,
    /// Changes take turns, without holding up the readers.
    turn: Mutex<()>,
}

impl Accounts {
    /// The caller must hold the folder's lock.
    pub fn open(folder: Folder, most: usize) -> Result<Self> {
        let roll: Roll = folder.load(FILE)?.unwrap_or_default();
        Ok(Self { folder, most, roll: Arc::new(roll).into(), turn: Mutex::default() })
    }

    fn roll(&self) -> Arc<Roll> {
        self.roll.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn all(&self) -> Vec<Account> {
        self.roll().accounts.clone()
    }

    pub fn find(&self, wanted: impl Fn(&Account) -> bool) -> Option<Account> {
        self.roll().accounts.iter().find(|account| wanted(account)).cloned()
    }

    pub fn signed_in(&self, cookie: &str, now: Timestamp) -> Option<Account> {
        let hash = Token::of(cookie);
        self.find(|account| account.sign_ins.iter().any(|it| it.hash == hash && now < it.expires))
    }

    fn change(&self, change: impl FnOnce(&mut Roll) -> Result<(), Denial>) -> Result<(), Denial> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let mut roll = Roll::clone(&self.roll());
        change(&mut roll)?;
        self.folder.save(FILE, &roll)?;
        *self.roll.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(roll);
        Ok(())
    }

    fn change_one(&self, id: &Token, change: impl FnOnce(&mut Account)) -> Result<(), Denial> {
        self.change(|roll| {
            roll.accounts.iter_mut().find(|it| it.id == *id).map(change).ok_or(Denial::NoAccount)
        })
    }

    /// Gives a key with which one person can register.
    pub fn invite(&self, now: Timestamp, is_for_pupil: bool) -> Result<Token, Denial> {
        let key = Token::random()?;
        self.change(|roll| {
            Pass::issue(&mut roll.invitations, &key, now, INVITATION_LASTS, MOST_INVITATIONS);
            roll.for_pupils.retain(|hash| roll.invitations.iter().any(|it| it.hash == *hash));
            roll.for_pupils.extend(is_for_pupil.then(|| Token::of(key.as_str())));
            Ok(())
        })?;
        Ok(key)
    }

    pub fn is_for_pupil(&self, invitation: &str) -> bool {
        self.roll().for_pupils.contains(&Token::of(invitation))
    }

    pub fn withdraw_invitations(&self) -> Result<(), Denial> {
        self.change(|roll| {
            roll.invitations.clear();
            Ok(())
        })
    }

    pub fn register(
        &self,
        name: Name,
        password: &str,
        admission: Admission,
    ) -> Result<Account, Denial> {
        let mut account = Account {
            id: Token::random()?,
            name,
            is_owner: false,
            is_pupil: false,
            created: Timestamp::now(),
            password: hashed(password)?,
            sign_ins: Vec::new(),
        };
        self.change(|Roll { accounts, invitations, for_pupils }| {
            // This comes first, so that a stranger learns nobody's name.
            if let Admission::Invitation(key) = admission {
                let holds = |it: &Pass| it.hash == Token::of(key) && account.created < it.expires;
                invitations.remove(invitations.iter().position(holds).ok_or(Denial::NoInvitation)?);
                account.is_pupil = for_pupils.contains(&Token::of(key));
            }
            if accounts.iter().any(|it| it.name.key() == account.name.key()) {
                return Err(Denial::NameTaken);
            }
            if accounts.len() >= self.most && !matches!(admission, Admission::Owner) {
                return Err(Denial::Full);
            }
            accounts.push(account.clone());
            Ok(())
        })?;
        Ok(account)
    }

    /// There is one owner, so the last one becomes an ordinary member.
    pub fn make_owner(&self, id: &Token) -> Result<(), Denial> {
        self.change(|roll| {
            roll.accounts.iter_mut().for_each(|account| account.is_owner = account.id == *id);
            Ok(())
        })
    }

    pub fn make_pupil(&self, id: &Token) -> Result<(), Denial> {
        self.change_one(id, |account| account.is_pupil = true)
    }

    /// Gives the cookie.
    pub fn sign_in(&self, id: &Token, now: Timestamp) -> Result<Token, Denial> {
        let cookie = Token::random()?;
        self.change_one(id, |account| {
            Pass::issue(&mut account.sign_ins, &cookie, now, SIGN_IN_LASTS, MOST_SIGN_INS);
        })?;
        Ok(cookie)
    }

    pub fn sign_out(&self, id: &Token, cookie: &str) -> Result<(), Denial> {
        self.change_one(id, |account| account.sign_ins.retain(|it| it.hash != Token::of(cookie)))
    }

    /// It signs the account out everywhere.
    pub fn set_password(&self, id: &Token, password: &str) -> Result<(), Denial> {
        let password = hashed(password)?;
        self.change_one(id, |account| (account.password, account.sign_ins) = (password, Vec::new()))
    }

    pub fn remove(&self, id: &Token) -> Result<(), Denial> {
        self.change(|roll| {
            roll.accounts.retain(|account| account.id != *id);
            Ok(())
        })
    }
}
