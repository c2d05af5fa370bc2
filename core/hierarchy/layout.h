#pragma once

// Layered layout of a directed graph (Sugiyama): break cycles, assign layers, order each layer to reduce edge
// crossings, then assign coordinates. It is deterministic. y increases downwards.

#include <array>
#include <vector>

namespace loewner {

struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    double getCenterX() const { return x + width / 2; }
    double getBottom() const { return y + height; }
};

struct Graph {
    struct Node {
        double width = 0;
        double height = 0;
        /// Stackable leaves of one parent are arranged in columns, which reduces the width of their layer.
        bool isStackable = false;
    };

    struct Edge {
        std::size_t parent = 0;
        std::size_t child = 0;
    };

    std::vector<Node> nodes;
    std::vector<Edge> edges;
};

struct GraphLayout {
    struct Route {
        /// From the upper box to the lower.
        std::vector<std::array<double, 2>> points;
        /// The edge closes a cycle, so its parent is the lower box.
        bool isUpward = false;
        /// The child is in a stack, so all segments but the last are shared with the rest of its column.
        bool isStacked = false;
    };

    /// By node index.
    std::vector<Box> boxes;
    /// By edge index.
    std::vector<Route> routes;
};

/// `graph` must have no self-loop.
GraphLayout computeLayeredLayout(const Graph& graph);

} // namespace loewner
