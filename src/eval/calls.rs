//! Calls. A body is computed once for each set of values that it reads.

use super::binding::Binding;
use super::expressions::Evaluator;
use super::value::Value;
use crate::error::Result;
use crate::plan::CallPlan;

impl Evaluator<'_> {
    /// Binds the parameters to the arguments' values, and evaluates the body.
    pub(super) fn call(&mut self, CallPlan { arguments, body }: &CallPlan) -> Result<Value> {
        // An argument may call the same body, so none is bound until all are known.
        let mut values = Vec::new();
        for (_, argument) in arguments {
            values.push(Binding::within(self.value(argument)?.bounds()));
        }
        for (&(parameter, _), value) in arguments.iter().zip(values) {
            self.bind(parameter, value);
        }
        let value = self.body_value(body);
        value.map_err(|error| error.at(body.span.clone()))
    }
}
