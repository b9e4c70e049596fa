//! The search's own copy of the map, in chunks, so that empty space takes no memory.

use foldhash::HashMap;
use glam::IVec2;

use crate::grid::terrain::{STRAIGHT, exits_of};
use crate::grid::{Direction, Moves, Terrain};

/// A cell's place in the graph's arrays.
pub type NodeId = usize;

pub const SIDE: i32 = 32;
const AREA: usize = (SIDE * SIDE) as usize;
/// Maps tend to start at cell 0, and the cells that border on them should not need a ring of chunks of their own.
const MARGIN: i32 = 2;
pub const SIDES: u8 = 0b0101_0101;
const UNREAD: Terrain = Terrain { directions: 0, weight: 0 };

/// All that the search's inner loop needs of a cell.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub cost: u32,
    /// The search that wrote `cost`, `arrival` and the parent.
    pub stamp: u16,
    pub directions: u8,
    pub arrival: u8,
}

#[derive(Clone, Default)]
pub struct Chunk {
    origin: IVec2,
    /// The three by three chunks round this one. 0 is an empty stand-in for all that do not exist.
    links: [u32; 9],
    /// Open cells as bits: for each straight direction, the lines that run that way, first cell lowest.
    pub lines: [[u32; SIDE as usize]; 4],
}

impl Chunk {
    #[inline(always)]
    pub fn link(&self, offset: IVec2) -> usize {
        self.links[link_index(offset)] as usize
    }
}

#[inline(always)]
fn link_index(offset: IVec2) -> usize {
    (offset.y * 3 + offset.x + 4) as usize
}

#[derive(Default)]
pub struct Graph {
    index: HashMap<IVec2, u32>,
    pub chunks: Vec<Chunk>,
    pub nodes: Vec<Node>,
    pub weights: Vec<u32>,
    /// The directions in which each cell has an open neighbour, one bit each.
    pub around: Vec<u8>,
    pub parents: Vec<u32>,
    /// The flood that last reached each cell.
    pub marks: Vec<u16>,
    pub regions: Vec<u32>,
    /// How many open cells have a cost or a direction of their own.
    pub uneven: usize,
    pub one_ways: usize,
}

#[inline(always)]
pub fn split(id: NodeId) -> (usize, IVec2) {
    (id / AREA, IVec2::new(id as i32 & (SIDE - 1), (id % AREA) as i32 / SIDE))
}

#[inline(always)]
pub fn join(chunk: usize, local: IVec2) -> NodeId {
    chunk * AREA + ((local.y & (SIDE - 1)) * SIDE + (local.x & (SIDE - 1))) as usize
}

/// Which of a chunk's lines in a straight direction a cell lies on, and how far along it.
#[inline(always)]
pub fn on_line(local: IVec2, direction: Direction) -> (i32, i32) {
    let offset = direction.offset();
    let (line, along) = if offset.y == 0 { (local.y, local.x) } else { (local.x, local.y) };
    (line, if offset.element_sum() > 0 { along } else { SIDE - 1 - along })
}

fn chunk_of(point: IVec2) -> IVec2 {
    (point + MARGIN) >> SIDE.ilog2()
}

impl Graph {
    pub fn find(&self, point: IVec2) -> Option<NodeId> {
        self.index.get(&chunk_of(point)).map(|&chunk| join(chunk as usize, point + MARGIN))
    }

    pub fn find_or_add(&mut self, point: IVec2) -> NodeId {
        self.find(point).unwrap_or_else(|| join(self.add_chunk(chunk_of(point)), point + MARGIN))
    }

    #[inline(always)]
    pub fn neighbour_or_add(&mut self, id: NodeId, direction: Direction) -> NodeId {
        match self.neighbour(id, direction) {
            missing if missing < AREA => self.find_or_add(self.point(id) + direction.offset()),
            found => found,
        }
    }

    #[inline(always)]
    pub fn point(&self, id: NodeId) -> IVec2 {
        let (chunk, local) = split(id);
        self.chunks[chunk].origin + local
    }

    #[inline(always)]
    pub fn neighbour(&self, id: NodeId, direction: Direction) -> NodeId {
        let (chunk, local) = split(id);
        let (offset, next) = (direction.offset(), local + direction.offset());
        if (next.x | next.y) & !(SIDE - 1) == 0 {
            return id.wrapping_add_signed((offset.y * SIDE + offset.x) as isize);
        }
        join(self.chunks[chunk].link(next >> SIDE.ilog2()), next)
    }

    /// Where a step leads, if the terrain lets it be taken.
    #[inline(always)]
    pub fn step(&self, from: NodeId, direction: Direction, moves: Moves) -> Option<NodeId> {
        let to = self.neighbour(from, direction);
        let is_free = |side| self.nodes[self.neighbour(from, side)].directions == u8::MAX;
        let flows = exits_of(self.nodes[from].directions) & self.nodes[to].directions & direction.bit() != 0;
        (flows && moves.clears_corners(direction, is_free)).then_some(to)
    }

    /// The directions in which a step leads on from a cell, as long as no tile is one-way.
    #[inline(always)]
    pub fn exits(&self, from: NodeId, moves: Moves) -> u8 {
        let open = self.around[from];
        let (left, right) = (open.rotate_left(1), open.rotate_right(1));
        match moves {
            Moves::Four | Moves::Six => open,
            Moves::Eight => open & (SIDES | (left & right)),
            Moves::EightCuttingCorners => open & (SIDES | left | right),
        }
    }

    #[inline(always)]
    pub fn is_open(&self, id: NodeId) -> bool {
        self.nodes[id].directions != 0
    }

    /// `None` until the cell has been read from the map.
    #[inline]
    pub fn terrain(&self, id: NodeId) -> Option<Terrain> {
        Some(Terrain { directions: self.nodes[id].directions, weight: self.weights[id] })
            .filter(|&terrain| terrain != UNREAD)
    }

    pub fn set(&mut self, id: NodeId, terrain: Terrain) {
        let is_uneven = |it: Terrain| usize::from(it.is_open() && (it.directions != u8::MAX || it.weight != STRAIGHT));
        let old = self.terrain(id).unwrap_or(Terrain::WALL);
        self.uneven = self.uneven + is_uneven(terrain) - is_uneven(old);
        let is_one_way = |it: Terrain| usize::from(it.is_open() && it.directions != u8::MAX);
        self.one_ways = self.one_ways + is_one_way(terrain) - is_one_way(old);
        self.nodes[id].directions = terrain.directions;
        self.weights[id] = terrain.weight;
        if old.is_open() != terrain.is_open() {
            let (chunk, local) = split(id);
            for (side, lines) in self.chunks[chunk].lines.iter_mut().enumerate() {
                let (line, along) = on_line(local, Direction::ALL[side * 2]);
                lines[line as usize] ^= 1 << along;
            }
            for direction in Direction::ALL {
                let next = self.neighbour_or_add(id, direction);
                self.around[next] ^= direction.opposite().bit();
            }
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        let wide = self.weights.capacity() + self.parents.capacity() + self.regions.capacity();
        self.chunks.capacity() * size_of::<Chunk>()
            + self.nodes.capacity() * size_of::<Node>()
            + wide * size_of::<u32>()
            + self.around.capacity()
            + self.marks.capacity() * size_of::<u16>()
    }

    fn add_chunk(&mut self, at: IVec2) -> usize {
        let added = self.chunks.len().max(1);
        self.chunks.resize(added + 1, Chunk::default());
        self.chunks[added].origin = at * SIDE - MARGIN;
        self.index.insert(at, added as u32);
        for offset in Direction::ALL.map(Direction::offset) {
            if let Some(&other) = self.index.get(&(at + offset)) {
                self.chunks[added].links[link_index(offset)] = other;
                self.chunks[other as usize].links[link_index(-offset)] = added as u32;
            }
        }
        let len = self.chunks.len() * AREA;
        grow(&mut self.nodes, len);
        grow(&mut self.weights, len);
        grow(&mut self.around, len);
        grow(&mut self.parents, len);
        grow(&mut self.marks, len);
        grow(&mut self.regions, len);
        added
    }
}

/// By a quarter at a time, since doubling could leave half of a large map's memory unused.
fn grow<T: Clone + Default>(cells: &mut Vec<T>, len: usize) {
    if cells.capacity() < len {
        cells.reserve_exact(len + len / 4 - cells.len());
    }
    cells.resize(len, T::default());
}
