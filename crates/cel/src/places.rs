//! Everything that compiling one expression learnt from the host's types.
//!
//! The compiler sees the types only through this record. So if another schema gives the same answers to the same
//! questions, the compiled result holds for it too, and can be reused without any risk.

use rustc_hash::FxHashMap;

use crate::{Kind, ShapeId, Shapes};

/// `self`, or something that an expression looked for below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlaceId(u32);

impl PlaceId {
    pub const ROOT: PlaceId = PlaceId(0);

    /// For the list that [`Places::locate`] fills.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// By its name in the data.
    Field(Box<str>),
    /// The items of a list or the values of a map.
    Element,
}

#[derive(Debug)]
struct Place {
    from: Option<(PlaceId, Step)>,
    /// `None` if rules see nothing there.
    kind: Option<Kind>,
    size: Option<u64>,
    key_size: Option<u64>,
}

#[derive(Debug, Default)]
pub struct Places(Vec<Place>);

fn follow(shapes: &dyn Shapes, parent: ShapeId, step: &Step) -> Option<ShapeId> {
    match step {
        Step::Field(name) => shapes.field(parent, name).filter(|&field| shapes.is_visible(field)),
        Step::Element => shapes.element(parent),
    }
}

impl Places {
    /// Finds each place below `root`. False if these types differ in any way that mattered to the expression.
    pub fn locate(&self, shapes: &dyn Shapes, root: ShapeId, found: &mut Vec<Option<ShapeId>>) -> bool {
        found.clear();
        self.0.iter().all(|place| {
            let shape = match &place.from {
                Some((parent, step)) => found[parent.index()].and_then(|parent| follow(shapes, parent, step)),
                None => Some(root),
            };
            found.push(shape);
            shape.map(|shape| shapes.kind(shape)) == place.kind
                && shape.is_none_or(|shape| {
                    place.size.is_none_or(|size| size == shapes.max_size(shape))
                        && place.key_size.is_none_or(|size| size == shapes.max_key_size(shape))
                })
        })
    }

    /// The places whose size the cost estimate asked for.
    pub fn sized(&self) -> impl Iterator<Item = PlaceId> {
        self.0.iter().zip(0..).filter(|(place, _)| place.size.is_some()).map(|(_, index)| PlaceId(index))
    }

    /// What holds a place, and how it is reached from there. `None` for `self`.
    pub fn parent(&self, place: PlaceId) -> Option<(PlaceId, &Step)> {
        self.0[place.index()].from.as_ref().map(|(parent, step)| (*parent, step))
    }

    /// The way from `self` to a place.
    pub fn path(&self, place: PlaceId) -> Vec<Step> {
        let links = std::iter::successors(self.parent(place), |(parent, _)| self.parent(*parent));
        let mut steps: Vec<Step> = links.map(|(_, step)| step.clone()).collect();
        steps.reverse();
        steps
    }
}

/// Asks the host, and records the answers.
pub(crate) struct Survey<'a> {
    shapes: &'a dyn Shapes,
    places: Places,
    found: Vec<Option<ShapeId>>,
    /// By parent and field name; an element has none.
    known: FxHashMap<(PlaceId, Option<&'a str>), PlaceId>,
}

impl<'a> Survey<'a> {
    pub fn new(shapes: &'a dyn Shapes, root: ShapeId) -> Survey<'a> {
        let place = Place { from: None, kind: Some(shapes.kind(root)), size: None, key_size: None };
        Survey { shapes, places: Places(vec![place]), found: vec![Some(root)], known: FxHashMap::default() }
    }

    pub fn finish(self) -> Places {
        self.places
    }

    pub fn places(&self) -> &Places {
        &self.places
    }

    pub fn shape(&self, place: PlaceId) -> Option<ShapeId> {
        self.found[place.index()]
    }

    pub fn kind(&self, place: PlaceId) -> Kind {
        self.places.0[place.index()].kind.unwrap_or(Kind::Untyped)
    }

    pub fn field(&mut self, object: PlaceId, name: &'a str) -> Option<PlaceId> {
        (self.kind(object) == Kind::Object).then(|| self.child(object, Some(name)))?
    }

    pub fn element(&mut self, container: PlaceId) -> Option<PlaceId> {
        let kind = self.kind(container);
        (kind == Kind::Map || kind.is_list()).then(|| self.child(container, None))?
    }

    fn child(&mut self, parent: PlaceId, name: Option<&'a str>) -> Option<PlaceId> {
        let place = *self.known.entry((parent, name)).or_insert_with(|| {
            let step = name.map_or(Step::Element, |name| Step::Field(name.into()));
            let shape = self.found[parent.index()].and_then(|parent| follow(self.shapes, parent, &step));
            let kind = shape.map(|shape| self.shapes.kind(shape));
            self.found.push(shape);
            self.places.0.push(Place { from: Some((parent, step)), kind, size: None, key_size: None });
            PlaceId(self.found.len() as u32 - 1)
        });
        self.shape(place).map(|_| place)
    }

    pub fn max_size(&mut self, place: PlaceId) -> Option<u64> {
        let shape = self.shape(place)?;
        Some(*self.places.0[place.index()].size.get_or_insert_with(|| self.shapes.max_size(shape)))
    }

    pub fn max_key_size(&mut self, map: PlaceId) -> Option<u64> {
        let shape = self.shape(map).filter(|_| self.kind(map) == Kind::Map)?;
        Some(*self.places.0[map.index()].key_size.get_or_insert_with(|| self.shapes.max_key_size(shape)))
    }
}
