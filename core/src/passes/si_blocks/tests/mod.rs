mod graphs;
mod programs;
