#include "flounce/fields.hpp"
#include "rig/rig_fields.hpp"

namespace flounce {

FieldView::FieldView(Settings& settings) : table_(&settings_table()), owner_(&settings) {}
FieldView::FieldView(Shape& shape) : table_(&shape_table()), owner_(&shape) {}
FieldView::FieldView(Body& body) : table_(&body_table()), owner_(&body) {}
FieldView::FieldView(Constraint& constraint) : table_(&constraint_table()), owner_(&constraint) {}
FieldView::FieldView(BodyChain& chain) : table_(&body_chain_table()), owner_(&chain) {}
FieldView::FieldView(Strand& strand) : table_(&strand_table()), owner_(&strand) {}
FieldView::FieldView(Tissue& tissue) : table_(&tissue_table()), owner_(&tissue) {}
FieldView::FieldView(Cloth& cloth) : table_(&cloth_table()), owner_(&cloth) {}

}  // namespace flounce
