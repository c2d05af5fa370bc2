#include "core/hierarchy/layout.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace loewner {
namespace {

class LayeredLayoutBuilder {
public:
    explicit LayeredLayoutBuilder(const Graph& graph)
        : graph_(graph), outgoingEdges_(graph.nodes.size()), incomingEdges_(graph.nodes.size()),
          itemByNode_(graph.nodes.size()),
          layout_{std::vector<Box>(graph.nodes.size()), std::vector<GraphLayout::Route>(graph.edges.size())} {
        for (std::size_t edge = 0; edge < graph.edges.size(); ++edge) {
            outgoingEdges_[graph.edges[edge].parent].push_back(edge);
            incomingEdges_[graph.edges[edge].child].push_back(edge);
        }
    }

    GraphLayout build() && {
        createItems();
        orderLayers();
        assignXCoordinates();
        assignYCoordinates();
        // Until here each node's box is relative to its item.
        for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
            layout_.boxes[node].x += items_[itemByNode_[node]].box.x;
            layout_.boxes[node].y += items_[itemByNode_[node]].box.y;
        }
        for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) {
            routeEdge(edge);
        }
        return std::move(layout_);
    }

private:
    static constexpr double horizontalGap = 14;
    static constexpr double verticalGap = 26;
    static constexpr double stackGap = 6;
    /// The space to the left of a stack's column for its connectors.
    static constexpr double connectorIndent = 18;
    static constexpr std::size_t minStackSize = 4;
    static constexpr int sweepCount = 8;

    enum Side { Above, Below };

    /// An element of a layer: a node, a stack of leaves, or a dummy node on an edge that spans several
    /// layers.
    struct Item {
        Box box;
        std::size_t layerIndex = 0;
        /// Item indices, by Side.
        std::array<std::vector<std::size_t>, 2> neighbors;
        /// Its relative position in the layer, in (0, 1).
        double position = 0;
    };

    /// Item indices, from left to right.
    using Layer = std::vector<std::size_t>;

    /// A depth-first search from the roots. Back edges are marked as upward, which breaks every cycle.
    std::vector<std::size_t> sortTopologically() {
        enum class State { Unvisited, OnStack, Finished };
        struct Frame {
            std::size_t node;
            std::size_t remainingEdgeCount;
        };
        std::vector<State> states(graph_.nodes.size(), State::Unvisited);
        std::vector<std::size_t> postorder;
        for (const bool visitsRootsOnly : {true, false}) {
            for (std::size_t start = states.size(); start-- > 0;) {
                std::vector<Frame> stack;
                if (states[start] == State::Unvisited &&
                    (!visitsRootsOnly || incomingEdges_[start].empty())) {
                    stack.push_back({start, outgoingEdges_[start].size()});
                }
                while (!stack.empty()) {
                    Frame& frame = stack.back();
                    if (frame.remainingEdgeCount == 0) {
                        states[frame.node] = State::Finished;
                        postorder.push_back(frame.node);
                        stack.pop_back();
                        continue;
                    }
                    states[frame.node] = State::OnStack;
                    const std::size_t edge = outgoingEdges_[frame.node][--frame.remainingEdgeCount];
                    const std::size_t child = graph_.edges[edge].child;
                    layout_.routes[edge].isUpward = states[child] == State::OnStack;
                    if (states[child] == State::Unvisited) {
                        stack.push_back({child, outgoingEdges_[child].size()});
                    }
                }
            }
        }
        return {postorder.rbegin(), postorder.rend()};
    }

    std::size_t getUpperNode(std::size_t edge) const {
        return layout_.routes[edge].isUpward ? graph_.edges[edge].child : graph_.edges[edge].parent;
    }

    std::size_t getLowerNode(std::size_t edge) const {
        return layout_.routes[edge].isUpward ? graph_.edges[edge].parent : graph_.edges[edge].child;
    }

    std::vector<std::size_t> findEdgesFromAbove(std::size_t node) const {
        std::vector<std::size_t> edges = incomingEdges_[node];
        edges.append_range(outgoingEdges_[node]);
        std::erase_if(edges, [&](std::size_t edge) { return getLowerNode(edge) != node; });
        return edges;
    }

    /// Each node is one layer below its lowest parent, and a root is one layer above its highest child.
    std::vector<std::size_t> assignLayers(const std::vector<std::size_t>& topologicalOrder) const {
        std::vector<std::size_t> layerByNode(topologicalOrder.size());
        for (const std::size_t node : topologicalOrder) {
            for (const std::size_t edge : findEdgesFromAbove(node)) {
                layerByNode[node] = std::max(layerByNode[node], layerByNode[getUpperNode(edge)] + 1);
            }
        }
        const auto getChildLayer = [&](std::size_t edge) { return layerByNode[graph_.edges[edge].child]; };
        for (const std::size_t node : topologicalOrder) {
            if (incomingEdges_[node].empty() && !outgoingEdges_[node].empty()) {
                layerByNode[node] =
                    getChildLayer(std::ranges::min(outgoingEdges_[node], {}, getChildLayer)) - 1;
            }
        }
        return layerByNode;
    }

    std::size_t addItem(std::size_t layerIndex, const Box& box = {}) {
        layers_.resize(std::max(layers_.size(), layerIndex + 1));
        layers_[layerIndex].push_back(items_.size());
        items_.push_back({.box = box, .layerIndex = layerIndex});
        return items_.size() - 1;
    }

    void linkItems(std::size_t upperItem, std::size_t lowerItem) {
        items_[upperItem].neighbors[Below].push_back(lowerItem);
        items_[lowerItem].neighbors[Above].push_back(upperItem);
    }

    /// Arranges the stackable leaves of `parent` in columns, as one item.
    void stackLeaves(std::size_t parent) {
        std::vector<std::size_t> edges = outgoingEdges_[parent];
        std::erase_if(edges, [&](std::size_t edge) {
            const std::size_t child = graph_.edges[edge].child;
            return !graph_.nodes[child].isStackable || !outgoingEdges_[child].empty() ||
                   incomingEdges_[child].size() > 1;
        });
        if (edges.size() < minStackSize) {
            return;
        }
        const auto columnCount =
            static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(edges.size()) * 0.6)));
        const std::size_t rowCount = (edges.size() + columnCount - 1) / columnCount;
        const std::size_t item = addItem(items_[itemByNode_[parent]].layerIndex + 1);
        Box& stackBox = items_[item].box;
        double x = 0;
        double y = 0;
        for (std::size_t index = 0; index < edges.size(); ++index) {
            const std::size_t child = graph_.edges[edges[index]].child;
            if (index % rowCount == 0) {
                x = stackBox.width + connectorIndent + (index > 0 ? stackGap : 0);
                y = 0;
            }
            const Box box{x, y, graph_.nodes[child].width, graph_.nodes[child].height};
            y = box.getBottom() + stackGap;
            stackBox.width = std::max(stackBox.width, x + box.width);
            stackBox.height = std::max(stackBox.height, box.getBottom());
            itemByNode_[child] = item;
            layout_.boxes[child] = box;
            layout_.routes[edges[index]].isStacked = true;
        }
        linkItems(itemByNode_[parent], item);
    }

    void createItems() {
        const std::vector<std::size_t> topologicalOrder = sortTopologically();
        const std::vector<std::size_t> layerByNode = assignLayers(topologicalOrder);
        for (const std::size_t node : topologicalOrder) {
            if (incomingEdges_[node].size() == 1 && layout_.routes[incomingEdges_[node][0]].isStacked) {
                continue;
            }
            layout_.boxes[node] = {.width = graph_.nodes[node].width, .height = graph_.nodes[node].height};
            itemByNode_[node] = addItem(layerByNode[node], layout_.boxes[node]);
            for (const std::size_t edge : findEdgesFromAbove(node)) {
                std::size_t upperItem = itemByNode_[getUpperNode(edge)];
                while (items_[upperItem].layerIndex + 1 < layerByNode[node]) {
                    const std::size_t dummyItem = addItem(items_[upperItem].layerIndex + 1);
                    dummyItemsByEdge_[edge].push_back(dummyItem);
                    linkItems(upperItem, dummyItem);
                    upperItem = dummyItem;
                }
                linkItems(upperItem, itemByNode_[node]);
            }
            stackLeaves(node);
            throwIfCancelled();
        }
    }

    /// The mean of `getValue` over the neighbours of `item` on one side, or its own value if it has none
    /// there.
    template <typename Projection>
    double computeNeighborMean(std::size_t item, Side side, const Projection& getValue) const {
        const std::vector<std::size_t>& neighbors = items_[item].neighbors[side];
        double sum = 0;
        for (const std::size_t neighbor : neighbors) {
            sum += getValue(items_[neighbor]);
        }
        return neighbors.empty() ? getValue(items_[item]) : sum / static_cast<double>(neighbors.size());
    }

    template <typename Visitor>
    void sweepLayers(Side startSide, const Visitor& visitLayer) {
        for (std::size_t index = 0; index < layers_.size(); ++index) {
            throwIfCancelled();
            visitLayer(layers_[startSide == Above ? index : layers_.size() - 1 - index]);
        }
    }

    void updatePositions(const Layer& layer) {
        for (std::size_t index = 0; index < layer.size(); ++index) {
            items_[layer[index]].position =
                (static_cast<double>(index) + 0.5) / static_cast<double>(layer.size());
        }
    }

    std::size_t countAllCrossings() const {
        std::size_t crossingCount = 0;
        for (const Layer& layer : layers_) {
            throwIfCancelled();
            // The upper ends of the edges of the preceding items, sorted.
            std::vector<double> upperPositions;
            for (const std::size_t item : layer) {
                for (const std::size_t upperItem : items_[item].neighbors[Above]) {
                    crossingCount += upperPositions.end() -
                                     std::ranges::upper_bound(upperPositions, items_[upperItem].position);
                }
                for (const std::size_t upperItem : items_[item].neighbors[Above]) {
                    const double position = items_[upperItem].position;
                    upperPositions.insert(std::ranges::upper_bound(upperPositions, position), position);
                }
            }
        }
        return crossingCount;
    }

    std::size_t countPairCrossings(std::size_t leftItem, std::size_t rightItem) const {
        std::size_t crossingCount = 0;
        for (const Side side : {Above, Below}) {
            for (const std::size_t leftNeighbor : items_[leftItem].neighbors[side]) {
                crossingCount +=
                    std::ranges::count_if(items_[rightItem].neighbors[side], [&](std::size_t rightNeighbor) {
                        return items_[rightNeighbor].position < items_[leftNeighbor].position;
                    });
            }
        }
        return crossingCount;
    }

    /// Swaps adjacent items whose edges cross, unless that adds crossings. A swap that leaves the count
    /// unchanged resolves a tie between barycentres.
    void swapCrossingItems(Layer& layer) const {
        for (std::size_t index = 1; index < layer.size(); ++index) {
            const std::size_t crossingCount = countPairCrossings(layer[index - 1], layer[index]);
            if (crossingCount > 0 && countPairCrossings(layer[index], layer[index - 1]) <= crossingCount) {
                std::swap(layer[index - 1], layer[index]);
            }
        }
    }

    /// An item with no neighbour on `side` stays next to its predecessor.
    void sortByBarycenter(Layer& layer, Side side) const {
        std::map<std::size_t, double> barycenterByItem;
        double barycenter = 0;
        for (const std::size_t item : layer) {
            if (!items_[item].neighbors[side].empty()) {
                barycenter = computeNeighborMean(item, side, std::mem_fn(&Item::position));
            }
            barycenterByItem[item] = barycenter;
        }
        std::ranges::stable_sort(layer, {}, [&](std::size_t item) { return barycenterByItem[item]; });
    }

    /// Sweeps down and up alternately, and keeps the order with the fewest crossings.
    void orderLayers() {
        sweepLayers(Above, [&](const Layer& layer) { updatePositions(layer); });
        std::size_t minCrossingCount = countAllCrossings();
        std::vector<Layer> bestLayers = layers_;
        for (int sweep = 0; sweep < sweepCount && minCrossingCount > 0; ++sweep) {
            const Side side = sweep % 2 == 0 ? Above : Below;
            sweepLayers(side, [&](Layer& layer) {
                sortByBarycenter(layer, side);
                if (sweep % 4 >= 2) {
                    swapCrossingItems(layer);
                }
                updatePositions(layer);
            });
            if (const std::size_t crossingCount = countAllCrossings(); crossingCount < minCrossingCount) {
                minCrossingCount = crossingCount;
                bestLayers = layers_;
            }
        }
        layers_ = std::move(bestLayers);
    }

    /// Minimizes the squared distances of the items from their neighbours, subject to the layer's order and
    /// widths. This is isotonic regression, solved by pooling adjacent violators.
    void alignLayer(const Layer& layer, Side side) {
        struct Pool {
            double sum;
            double count;
        };
        const auto getCenterX = [](const Item& item) { return item.box.getCenterX(); };
        const Side oppositeSide = side == Above ? Below : Above;
        std::vector<Pool> pools;
        // The x coordinates of the items if they are packed from 0.
        std::vector<double> offsets{0};
        for (const std::size_t item : layer) {
            const double width = items_[item].box.width;
            const Side referenceSide = items_[item].neighbors[side].empty() ? oppositeSide : side;
            const double targetShift =
                items_[item].neighbors[referenceSide].empty() && !pools.empty()
                    ? pools.back().sum / pools.back().count
                    : computeNeighborMean(item, referenceSide, getCenterX) - width / 2 - offsets.back();
            offsets.push_back(offsets.back() + width + horizontalGap);
            Pool pool{targetShift, 1};
            while (!pools.empty() && pools.back().sum * pool.count >= pool.sum * pools.back().count) {
                pool = {pools.back().sum + pool.sum, pools.back().count + pool.count};
                pools.pop_back();
            }
            pools.push_back(pool);
        }
        std::size_t index = 0;
        for (const Pool& pool : pools) {
            for (const std::size_t poolEnd = index + static_cast<std::size_t>(pool.count); index < poolEnd;
                 ++index) {
                items_[layer[index]].box.x = pool.sum / pool.count + offsets[index];
            }
        }
    }

    void assignXCoordinates() {
        for (int sweep = 0; sweep <= sweepCount; ++sweep) {
            const Side side = sweep % 2 == 0 ? Above : Below;
            sweepLayers(side, [&](const Layer& layer) { alignLayer(layer, side); });
        }
    }

    void assignYCoordinates() {
        for (const Layer& layer : layers_) {
            const double top = layerBottoms_.empty() ? 0 : layerBottoms_.back() + verticalGap;
            double bottom = top;
            for (const std::size_t item : layer) {
                items_[item].box.y = top;
                bottom = std::max(bottom, items_[item].box.getBottom());
            }
            layerBottoms_.push_back(bottom);
        }
    }

    /// An edge is vertical within a layer and changes x only between layers, so it intersects no box.
    void routeEdge(std::size_t edge) {
        const std::size_t upperNode = getUpperNode(edge);
        const std::size_t lowerNode = getLowerNode(edge);
        const Box& upperBox = layout_.boxes[upperNode];
        const Box& lowerBox = layout_.boxes[lowerNode];
        GraphLayout::Route& route = layout_.routes[edge];
        const double xOffset = route.isUpward ? stackGap : 0;
        route.points = {
            {upperBox.getCenterX() + xOffset, upperBox.getBottom()},
            {upperBox.getCenterX() + xOffset, layerBottoms_[items_[itemByNode_[upperNode]].layerIndex]}};
        for (const std::size_t dummyItem : dummyItemsByEdge_[edge]) {
            const Item& dummy = items_[dummyItem];
            route.points.push_back({dummy.box.x, dummy.box.y});
            route.points.push_back({dummy.box.x, layerBottoms_[dummy.layerIndex]});
        }
        if (!route.isStacked) {
            route.points.push_back({lowerBox.getCenterX() + xOffset, lowerBox.y});
            return;
        }
        const double connectorX = lowerBox.x - connectorIndent + stackGap / 2;
        const double centerY = lowerBox.y + lowerBox.height / 2;
        route.points.push_back({connectorX, items_[itemByNode_[lowerNode]].box.y});
        route.points.push_back({connectorX, centerY});
        route.points.push_back({lowerBox.x, centerY});
    }

    const Graph& graph_;
    /// Edge indices, by node.
    std::vector<std::vector<std::size_t>> outgoingEdges_;
    std::vector<std::vector<std::size_t>> incomingEdges_;
    std::vector<std::size_t> itemByNode_;
    std::vector<Item> items_;
    std::vector<Layer> layers_;
    std::map<std::size_t, std::vector<std::size_t>> dummyItemsByEdge_;
    std::vector<double> layerBottoms_;
    GraphLayout layout_;
};

} // namespace

GraphLayout computeLayeredLayout(const Graph& graph) {
    return LayeredLayoutBuilder(graph).build();
}

} // namespace loewner
