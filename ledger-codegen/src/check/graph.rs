//! Ordering things that depend on each other, with no recursion.

use std::collections::VecDeque;

use crate::source::Span;

/// Only so many loops are traced, since each may be as long as the graph.
const LOOPS: usize = 20;

/// For each node, those that it depends on, and where it says so.
pub type Edges = Vec<Vec<(usize, Span)>>;

pub struct Order {
    /// Each after those that it depends on, but for the edges that close a loop.
    pub nodes: Vec<usize>,
    /// Each node of a loop, with where it names the next. No two loops share a node.
    pub loops: Vec<Vec<(usize, Span)>>,
}

pub fn order(edges: &Edges) -> Order {
    #[derive(Clone, Copy)]
    enum State {
        New,
        Open(usize),
        Done,
    }
    let mut order = Order { nodes: Vec::new(), loops: Vec::new() };
    let mut states = vec![State::New; edges.len()];
    let mut looped = vec![false; edges.len()];
    let mut traced = 0;
    // Each open node, with how many of its edges have been followed.
    let mut path: Vec<(usize, usize)> = Vec::new();
    for root in 0..edges.len() {
        if let State::New = states[root] {
            states[root] = State::Open(0);
            path.push((root, 0));
        }
        while let Some((node, followed)) = path.last_mut() {
            let Some(&(next, _)) = edges[*node].get(*followed) else {
                states[*node] = State::Done;
                order.nodes.push(*node);
                path.pop();
                continue;
            };
            *followed += 1;
            match states[next] {
                State::New => {
                    states[next] = State::Open(path.len());
                    path.push((next, 0));
                }
                State::Open(start) if traced < LOOPS && !looped[next] => {
                    traced += 1;
                    let steps = &path[start..];
                    if steps.iter().all(|&(node, _)| !looped[node]) {
                        steps.iter().for_each(|&(node, _)| looped[node] = true);
                        let steps = steps.iter().map(|&(node, at)| (node, edges[node][at - 1].1));
                        order.loops.push(steps.collect());
                    }
                }
                _ => {}
            }
        }
    }
    order
}

/// A number for each node. Two have the same one if each leads to the other.
pub fn components(edges: &Edges) -> Vec<usize> {
    let mut dependents = vec![Vec::new(); edges.len()];
    for (node, edges) in edges.iter().enumerate() {
        edges.iter().for_each(|&(next, _)| dependents[next].push(node));
    }
    let mut numbers = vec![None; edges.len()];
    for root in order(edges).nodes.into_iter().rev() {
        let mut waiting = vec![root];
        while let Some(node) = waiting.pop() {
            if numbers[node].is_none() {
                numbers[node] = Some(root);
                waiting.append(&mut dependents[node]);
            }
        }
    }
    numbers.into_iter().flatten().collect()
}

/// The nodes of a shortest way between two, each with where it names the next. The last is left out.
pub fn path(edges: &Edges, from: usize, to: usize) -> Vec<(usize, Span)> {
    let (mut before, mut waiting) = (vec![None; edges.len()], VecDeque::from([from]));
    while let Some(node) = waiting.pop_front() {
        for &(next, span) in &edges[node] {
            if next != from && before[next].is_none() {
                before[next] = Some((node, span));
                waiting.push_back(next);
            }
        }
    }
    let mut steps: Vec<_> = std::iter::successors(before[to], |&(node, _)| before[node]).collect();
    steps.reverse();
    steps
}
