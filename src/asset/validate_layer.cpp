#include "asset/validate.hpp"

namespace surefoot::validation {

std::string layer_problem(const Character& character) {
  return character.graph.layers.size() > kMaxLayers ? "there are too many layers" : "";
}

}  // namespace surefoot::validation
