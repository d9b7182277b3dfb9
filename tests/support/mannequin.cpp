#include "lab/mannequin/mannequin.hpp"

#include "support/characters.hpp"

namespace surefoot::test {

const CharacterPtr& mannequin() {
  static const CharacterPtr character = bake_mannequin().character;
  return character;
}

}  // namespace surefoot::test
