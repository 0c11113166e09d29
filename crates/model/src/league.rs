#[derive(Clone, Debug, PartialEq, Eq)]
pub struct League {
    pub code: String,
    pub name: String,
    pub country: String,
    /// Its level in its country, from 1, if that is known.
    pub tier: Option<u8>,
    /// Its name and country are those of an uploaded file, which only the owner may see.
    pub name_is_private: bool,
}

/// A club, the same in every division of its country.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Club {
    /// What addresses call it.
    pub id: String,
    pub name: String,
    pub country: String,
    /// Other spellings and nicknames, for searching.
    pub also_called: Vec<String>,
    /// Names that meant this club in some seasons only, as ids. Addresses may hold them.
    pub former_ids: Vec<String>,
    /// As `0xRRGGBB`, the main one first. It may have none.
    pub colours: Vec<u32>,
}
